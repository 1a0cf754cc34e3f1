// Package flagged sets a flag from the clock in one arm of a switch, and tests it after the switch.
package flagged

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

// Timed has left with a timer wherever the clock keeps the flag off.
type Timed struct{ base }

func (r *Timed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Timed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var isOver bool
	switch widget.Status.Phase {
	case api.Done:
		left := time.Until(widget.Status.Time.Add(widget.Spec.TTL.Duration))
		isOver = left <= 0
		if !isOver {
			return ctrl.Result{RequeueAfter: left}, nil
		}
	case api.Failed:
		isOver = true
	}
	if !isOver {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Delete(ctx, widget)
}

type Untimed struct{ base }

func (r *Untimed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Untimed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var isOver bool
	switch widget.Status.Phase {
	case api.Done:
		isOver = time.Since(widget.Status.Time.Time) > widget.Spec.TTL.Duration
	case api.Failed:
		isOver = true
	}
	if !isOver {
		return ctrl.Result{}, nil // want `awaitchange/deadline`
	}
	return ctrl.Result{}, r.Delete(ctx, widget)
}

// OtherArm sets its timer in an arm that does not look at the clock.
type OtherArm struct{ base }

func (r *OtherArm) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OtherArm) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var isOver bool
	switch widget.Status.Phase {
	case api.Pending:
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	case api.Done:
		isOver = time.Now().After(widget.Status.Time.Add(time.Hour))
	}
	if isOver {
		return ctrl.Result{}, r.Delete(ctx, widget)
	}
	return ctrl.Result{}, nil // want `awaitchange/deadline`
}
