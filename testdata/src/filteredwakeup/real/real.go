// Package real holds forms that production controllers use.
package real

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

// Reconciler passes the library's function to a helper, and has only its status left to fill in.
type Reconciler struct{ client.Client }

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}

func (r *Reconciler) patchFinalizer(ctx context.Context, widget *api.Widget, edit func(client.Object, string) bool) error {
	base := client.MergeFrom(widget.DeepCopy())
	edit(widget, api.Finalizer)
	return r.Patch(ctx, widget, base)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !controllerutil.ContainsFinalizer(&widget, api.Finalizer) {
		return ctrl.Result{}, r.patchFinalizer(ctx, &widget, controllerutil.AddFinalizer) // want `stops after writing the Widget's finalizers`
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}
