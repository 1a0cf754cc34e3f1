// Package annotations lets users steer it by annotations.
package annotations

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

type Pauses struct{ base }

func (r *Pauses) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		WithEventFilter(predicate.GenerationChangedPredicate{}). // want `deadwatch/annotation: this drops the changes to annotations`
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Pauses) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, isPaused := widget.Annotations["paused"]; isPaused {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas)
}

type Restarts struct{ base }

func (r *Restarts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want `deadwatch/annotation`
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func isAsked(object client.Object, request string) bool {
	return object.GetAnnotations()[request] == "now"
}

func (r *Restarts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if isAsked(widget, "restart") {
		if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
		delete(widget.Annotations, "restart")
	}
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Remembers sets the annotation itself.
type Remembers struct{ base }

func (r *Remembers) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Remembers) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Annotations["launched"] == "" {
		if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
		widget.Annotations["launched"] = "true"
	}
	return ctrl.Result{}, r.Update(ctx, widget)
}

type Hears struct{ base }

func (r *Hears) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Hears) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if isAsked(widget, "pause") {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas)
}
