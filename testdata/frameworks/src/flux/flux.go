// Package flux has a controller on Flux's runtime.
package flux

import (
	"context"
	"time"

	"github.com/fluxcd/pkg/runtime/controller"
	"github.com/fluxcd/pkg/runtime/jitter"
	"github.com/fluxcd/pkg/runtime/patch"
	"github.com/fluxcd/pkg/runtime/predicates"
	batchv1 "k8s.io/api/batch/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/frameworks/src/api"
)

type Source struct{ client.Client }

func (r *Source) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	patcher := patch.NewSerialPatcher(&widget, r.Client)
	if !widget.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(&widget, api.Finalizer)
		return ctrl.Result{}, patcher.Patch(ctx, &widget)
	}
	if controllerutil.AddFinalizer(&widget, api.Finalizer) {
		return ctrl.Result{}, patcher.Patch(ctx, &widget) // want `stops after writing the Widget's finalizers`
	}
	if err := r.Create(ctx, &batchv1.Job{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: jitter.JitteredIntervalDuration(time.Hour)}, nil
}

// wired: widget Source.Reconcile Widget: for Widget (no status), watches Gadget
func (r *Source) SetupWithManager(mgr ctrl.Manager) error {
	wrapped := controller.WrapReconciler(r)
	return controller.NewControllerManagedBy(mgr, wrapped).
		For(&api.Widget{}, predicate.Or(predicate.GenerationChangedPredicate{}, predicates.ReconcileRequestedPredicate{})).
		Watches(&api.Gadget{}, wrapped.EnqueueRequestsFromMapFunc("Gadget", toOwners)).
		Complete(wrapped)
}

func toOwners(context.Context, client.Object) []ctrl.Request { return nil }
