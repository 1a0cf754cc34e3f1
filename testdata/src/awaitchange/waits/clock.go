package waits

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/api"
)

type Expires struct{ base }

func (r *Expires) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if time.Since(widget.CreationTimestamp.Time) < widget.Spec.TTL.Duration {
		return ctrl.Result{}, nil // want `time`
	}
	return ctrl.Result{}, r.Delete(ctx, widget)
}

type Deadline struct{ base }

func (r *Deadline) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if time.Now().Before(widget.Status.Time.Add(time.Hour)) {
		return ctrl.Result{}, nil // want `time`
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

// Overdue means "at once", and says "never".
type Overdue struct{ base }

func (r *Overdue) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	left := time.Until(widget.Status.Time.Time)
	if left <= 0 {
		return ctrl.Result{RequeueAfter: left}, nil // want `zero or negative`
	}
	return ctrl.Result{RequeueAfter: left}, r.deploy(ctx, widget)
}

type Timed struct{ base }

func (r *Timed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if left := widget.Spec.TTL.Duration - time.Since(widget.CreationTimestamp.Time); left > 0 {
		return ctrl.Result{RequeueAfter: left}, nil
	}
	return ctrl.Result{}, r.Delete(ctx, widget)
}
