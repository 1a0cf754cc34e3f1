// Package firstread skips a cleanup after a cached read of a kind that it does not watch.
package firstread

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	claim := new(corev1.PersistentVolumeClaim)
	if err := r.Get(ctx, client.ObjectKey{Namespace: "storage", Name: widget.Name}, claim); err == nil { // want `finalizerleak/firstread`
		if err := r.Delete(ctx, claim); client.IgnoreNotFound(err) != nil {
			return ctrl.Result{}, err
		}
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func SetUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&Reconciler{mgr.GetClient()})
}
