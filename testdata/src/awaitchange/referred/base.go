// Package referred holds waits for objects that a spec refers to.
package referred

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func referred(widget *api.Widget) client.ObjectKey {
	return client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}
}

func (b *base) resize(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, b.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas)
}

func widgets(mgr ctrl.Manager) *builder.Builder {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{})
}

// Setup lets the controllers own Secrets, which announces none of a user's.
func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return widgets(mgr).Owns(&corev1.Secret{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(
		wire(&FailsInStatus{b}), wire(&FailsForGood{b}), wire(&FailsTerminally{b}), wire(&InOthersNamespace{b}),
		wire(&NamedByOther{b}), wire(&NamedByChild{b}), wire(&Adopts{b}), wire(&OnlyUnlabels{b}),
		wire(&FailsBeforeWork{b}), wire(&SkipsMember{b}), wire(&FallsBackForMember{b}), wire(&NamedInAnnotation{b}), wire(&Scales{b}), wire(&Injects{b}),
		widgets(mgr).Complete(reconcile.AsReconciler(b.Client, &Copies{b})),
	)
}
