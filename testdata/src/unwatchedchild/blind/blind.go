// Package blind makes its children in every pass, with no look at whether they are there.
package blind

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Tolerant struct{ client.Client }

func (r *Tolerant) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Tolerant) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	service := &corev1.Service{}
	if err := ctrl.SetControllerReference(widget, service, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Create(ctx, service); err != nil && !apierrors.IsAlreadyExists(err) { // want `unwatchedchild/unwatched: .*Services`
		return ctrl.Result{}, err
	}
	// What has no owner may only have to be there at this moment.
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, &corev1.Namespace{}))
}

// Fresh makes a new object each time, and keeps none.
type Fresh struct{ client.Client }

func (r *Fresh) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Fresh) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}
