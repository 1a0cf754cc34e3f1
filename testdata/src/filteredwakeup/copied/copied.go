// Package copied looks for a condition with a helper that returns a copy.
package copied

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
}

func findReady(widget *api.Widget) *metav1.Condition {
	for _, condition := range widget.Status.Conditions {
		if condition.Type == "Ready" {
			return &condition
		}
	}
	return nil
}

type Greets struct{ base }

func (r *Greets) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Greets) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if findReady(widget) == nil {
		widget.Status.Conditions = append(widget.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionUnknown})
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `filteredwakeup/step`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

type GoesOn struct{ base }

func (r *GoesOn) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *GoesOn) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if findReady(widget) == nil {
		widget.Status.Conditions = append(widget.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionUnknown})
		if err := r.Status().Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}
