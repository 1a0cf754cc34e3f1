// Package translated leaves it to deferred code to turn the pass's verdict into a Result.
package translated

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (result ctrl.Result, err error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	verdict := map[string]string{}
	defer func() {
		if saveErr := r.Update(ctx, widget); saveErr != nil {
			err = saveErr
		} else if len(verdict) > 0 {
			result = ctrl.Result{Requeue: true}
		}
	}()
	if !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		controllerutil.AddFinalizer(widget, api.Finalizer)
		verdict["again"] = "the finalizer is new"
		return
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}
