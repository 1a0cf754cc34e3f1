// Package unused works out delays that reach no timer.
package unused

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func (r *base) renew(ctx context.Context, widget *api.Widget) (time.Duration, error) {
	machine, err := r.cloud.Launch(ctx, widget.Name)
	if err != nil {
		return 0, err
	}
	return time.Duration(machine.Size) * time.Minute, nil
}

// Logs only says when it should come back.
type Logs struct{ base }

func (r *Logs) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Logs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	next, err := r.renew(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if next > 0 {
		ctrl.Log.Info("renewed", "next", next)
		return ctrl.Result{}, nil // want `finds a delay to be above zero but sets no timer for it`
	}
	return ctrl.Result{}, r.Delete(ctx, widget)
}

func pauseOf(widget *api.Widget) time.Duration {
	if widget.Status.Phase == api.Pending {
		return widget.Spec.TTL.Duration
	}
	return 0
}

// Saves stores its status first.
type Saves struct{ base }

func (r *Saves) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Saves) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if pauseOf(widget) != 0 {
		widget.Status.Message = "paused"
		err := r.Status().Update(ctx, widget)
		if err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // want `finds a delay to be above zero but sets no timer for it`
	}
	return ctrl.Result{}, r.Delete(ctx, widget)
}

// Records has another use for the delay.
type Records struct{ base }

func (r *Records) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Records) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	next, err := r.renew(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if next > 0 {
		widget.Spec.TTL.Duration = next
		err = r.Update(ctx, widget)
		if err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Delete(ctx, widget)
}

// Skips leaves an object with a lifetime to others.
type Skips struct{ base }

func (r *Skips) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Skips) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.TTL.Duration > 0 {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Delete(ctx, widget)
}
