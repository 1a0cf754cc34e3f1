// Package ownmarks stops for a label or an annotation of the reconciled object.
package ownmarks

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func isPaused(object client.Object) bool { return object.GetAnnotations()["paused"] == "true" }

// Filtered never hears that the pause is over.
type Filtered struct{ client.Client }

func (r *Filtered) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Filtered) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if isPaused(widget) {
		return ctrl.Result{}, nil // want `waits on the Widget's Annotations.paused., but every watch on Widgets drops that change`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

// Unfiltered does.
type Unfiltered struct{ client.Client }

func (r *Unfiltered) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unfiltered) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if isPaused(widget) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

// Either lets annotations through.
type Either struct{ client.Client }

func (r *Either) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{}))).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Either) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if isPaused(widget) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

// Assigned waits for a scheduler's label.
type Assigned struct{ client.Client }

func (r *Assigned) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Assigned) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, isAssigned := widget.Labels["shard"]; !isAssigned {
		return ctrl.Result{}, nil // want `waits on the Widget's Labels.shard.`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

// Done finds the mark that it has left itself.
type Done struct{ client.Client }

func (r *Done) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Done) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Annotations["done"] != "" {
		return ctrl.Result{}, nil
	}
	if err := r.Create(ctx, &corev1.Service{}); err != nil {
		return ctrl.Result{}, err
	}
	metav1.SetMetaDataAnnotation(&widget.ObjectMeta, "done", "true")
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Replaced sets its annotations as a whole.
type Replaced struct{ client.Client }

func (r *Replaced) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Replaced) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Annotations["done"] != "" {
		return ctrl.Result{}, nil
	}
	if err := r.Create(ctx, &corev1.Service{}); err != nil {
		return ctrl.Result{}, err
	}
	widget.SetAnnotations(map[string]string{"done": "true"})
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Protected keeps its finalizer for as long as an annotation says so.
type Protected struct{ client.Client }

func (r *Protected) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Protected) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(widget, "example.com/protect")
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	if widget.Annotations["protect"] == "true" {
		return ctrl.Result{}, nil // want `waits on the Widget's Annotations.protect.`
	}
	controllerutil.RemoveFinalizer(widget, "example.com/protect")
	return ctrl.Result{}, r.Update(ctx, widget)
}
