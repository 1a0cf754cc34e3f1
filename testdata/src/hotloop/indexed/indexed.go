// Package indexed finds the place of a condition first, and stamps it afterwards.
package indexed

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

type ReplacesOrAppends struct{ base }

func (r *ReplacesOrAppends) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ReplacesOrAppends) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, LastTransitionTime: metav1.Now()}
	place := -1
	for i, condition := range widget.Status.Conditions {
		if condition.Type == ready.Type {
			place = i
		}
	}
	if place >= 0 {
		widget.Status.Conditions[place] = ready
	} else {
		widget.Status.Conditions = append(widget.Status.Conditions, ready) // want `writes the current time`
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type OnlyAppends struct{ base }

func (r *OnlyAppends) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OnlyAppends) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if len(widget.Status.Conditions) == 0 {
		widget.Status.Conditions = append(widget.Status.Conditions, metav1.Condition{Type: "Ready", LastTransitionTime: metav1.Now()})
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
