// Package joined holds first steps behind a condition of several parts.
package joined

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Begins struct{ client.Client }

func (r *Begins) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Begins) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == "" && widget.Status.ObservedGeneration == 0 {
		widget.Status.Phase = api.Pending
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `drops that update`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type Protects struct{ client.Client }

func (r *Protects) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Protects) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !controllerutil.ContainsFinalizer(widget, api.Finalizer) && !widget.Spec.Paused {
		controllerutil.AddFinalizer(widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, widget) // want `drops that update`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}
