// Package verdicts has helpers that return what the clock says in a struct.
package verdicts

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
}

type review struct {
	isDue bool
	left  time.Duration
}

func reviewOf(widget *api.Widget) review {
	left := time.Until(widget.CreationTimestamp.Add(widget.Spec.TTL.Duration))
	return review{isDue: left <= 0, left: left}
}

type ByFlag struct{ base }

func (r *ByFlag) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByFlag) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !reviewOf(widget).isDue {
		return ctrl.Result{}, nil // want `awaitchange/deadline`
	}
	return ctrl.Result{}, r.Delete(ctx, widget)
}

type ByTimeLeft struct{ base }

func (r *ByTimeLeft) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByTimeLeft) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if verdict := reviewOf(widget); verdict.left > time.Hour {
		return ctrl.Result{}, nil // want `awaitchange/deadline`
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

// TooLate stops once the time has come, which is for good.
type TooLate struct{ base }

func (r *TooLate) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *TooLate) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if reviewOf(widget).isDue {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}
