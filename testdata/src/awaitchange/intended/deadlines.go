package intended

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

// Expires says in a condition that it waits, and tests that condition first.
type Expires struct{ base }

func (r *Expires) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Expires) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if meta.IsStatusConditionTrue(widget.Status.Conditions, "Expired") {
		return ctrl.Result{}, nil
	}
	if time.Now().Before(widget.CreationTimestamp.Add(widget.Spec.TTL.Duration)) {
		meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Expired", Status: metav1.ConditionFalse})
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `awaitchange/deadline`
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// Skips ends its life for good when it comes too early.
type Skips struct{ base }

func (r *Skips) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Skips) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == api.Done {
		return ctrl.Result{}, nil
	}
	if time.Since(widget.CreationTimestamp.Time) < widget.Spec.TTL.Duration {
		widget.Status.Phase = api.Done
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}
