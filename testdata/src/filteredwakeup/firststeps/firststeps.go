// Package firststeps holds more ways to take one step, save it and stop.
package firststeps

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type CatchesUp struct{ client.Client }

func (r *CatchesUp) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *CatchesUp) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ObservedGeneration != widget.Generation {
		widget.Status.ObservedGeneration = widget.Generation
		widget.Status.Phase = api.Pending
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `drops that update`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type SetsCondition struct{ client.Client }

func (r *SetsCondition) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SetsCondition) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Accepted", Status: metav1.ConditionTrue}) {
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `drops that update`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type FromEither struct{ client.Client }

func (r *FromEither) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *FromEither) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == "" || widget.Status.Phase == api.Failed {
		widget.Status.Phase = api.Pending
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `drops that update`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type Stamps struct{ client.Client }

func (r *Stamps) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Stamps) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Time.IsZero() {
		widget.Status.Time = metav1.Now()
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `drops that update`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type Compares struct{ client.Client }

func (r *Compares) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Compares) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	before := widget.DeepCopy()
	controllerutil.AddFinalizer(widget, api.Finalizer)
	if !equality.Semantic.DeepEqual(before, widget) {
		return ctrl.Result{}, r.Update(ctx, widget) // want `drops that update`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

// Records notes that the work is done.
type Records struct{ client.Client }

func (r *Records) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Records) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ObservedGeneration != widget.Generation {
		if err := r.Update(ctx, &corev1.Service{}); err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.ObservedGeneration = widget.Generation
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, r.Update(ctx, &corev1.Secret{})
}

// Rejects has no next step.
type Rejects struct{ client.Client }

func (r *Rejects) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Rejects) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Image == "" {
		if meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Valid", Status: metav1.ConditionFalse}) {
			return ctrl.Result{}, r.Status().Update(ctx, widget)
		}
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}
