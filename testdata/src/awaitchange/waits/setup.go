// Package waits holds controllers that watch Widgets and nothing else.
package waits

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func (b *base) deploy(ctx context.Context, widget *api.Widget) error {
	return client.IgnoreAlreadyExists(b.Create(ctx, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}))
}

func ref(widget *api.Widget) client.ObjectKey {
	return client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}
}

func wire(mgr ctrl.Manager, r reconcile.ObjectReconciler[*api.Widget]) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func Setup(mgr ctrl.Manager, machines *cloud.Client) error {
	b := base{mgr.GetClient(), machines}
	return errors.Join(
		wire(mgr, &Missing{b}), wire(mgr, &IgnoredNotFound{b}), wire(mgr, &NotReady{b}), wire(mgr, &Condition{b}), wire(mgr, &Flag{b}),
		wire(mgr, &Replicas{b}), wire(mgr, &StillThere{b}), wire(mgr, &Polls{b}), wire(mgr, &Fails{b}), wire(mgr, &OwnField{b}),
		wire(mgr, &Creates{b}), wire(mgr, &AsWanted{b}), wire(mgr, &Optional{b}), wire(mgr, &Hinted{base: b}), wire(mgr, &Deferred{b}),
		wire(mgr, &Booting{b}), wire(mgr, &States{b}), wire(mgr, &PollsCloud{b}), wire(mgr, &RightSize{b}),
		wire(mgr, &Expires{b}), wire(mgr, &Deadline{b}), wire(mgr, &Overdue{b}), wire(mgr, &Timed{b}),
	)
}
