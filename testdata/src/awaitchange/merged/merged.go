// Package merged waits in one of several steps, beside others that set timers for their own work.
package merged

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

type step func(context.Context, *api.Widget) (ctrl.Result, error)

func sooner(a, b ctrl.Result) ctrl.Result {
	switch {
	case a.IsZero():
		return b
	case b.IsZero(), a.RequeueAfter < b.RequeueAfter:
		return a
	}
	return b
}

func (b base) refresh(_ context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Ref == "" {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{RequeueAfter: time.Hour}, nil
}

type Listed struct{ base }

func (r *Listed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Listed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var result ctrl.Result
	for _, run := range []step{r.expire, r.refresh} {
		asked, err := run(ctx, widget)
		if err != nil {
			return ctrl.Result{}, err
		}
		result = sooner(result, asked)
	}
	return result, nil
}

func (r *Listed) expire(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if time.Since(widget.CreationTimestamp.Time) < time.Hour {
		return ctrl.Result{}, nil // want `waits until a time`
	}
	return ctrl.Result{}, r.Delete(ctx, widget)
}

type Collected struct{ base }

func (r *Collected) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Collected) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var results []ctrl.Result
	var errs []error
	for _, run := range []step{r.refresh, r.expire} {
		asked, err := run(ctx, widget)
		results, errs = append(results, asked), append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return ctrl.Result{}, err
	}
	var result ctrl.Result
	for _, asked := range results {
		result = sooner(result, asked)
	}
	return result, nil
}

func (r *Collected) expire(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if time.Now().After(widget.Status.Time.Add(widget.Spec.TTL.Duration)) {
		return ctrl.Result{}, r.Delete(ctx, widget)
	}
	return ctrl.Result{}, nil // want `waits until a time`
}

type Inline struct{ base }

func (r *Inline) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Inline) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if time.Since(widget.Status.Time.Time) > widget.Spec.TTL.Duration {
		return ctrl.Result{}, r.Delete(ctx, widget)
	}
	return r.refresh(ctx, widget) // want `waits until a time`
}

// The field that turns the timer off turns the deadline off too.
type SameSwitch struct{ base }

func (r *SameSwitch) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SameSwitch) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Ref != "" && time.Since(widget.Status.Time.Time) > time.Hour {
		return ctrl.Result{}, r.Delete(ctx, widget)
	}
	return r.refresh(ctx, widget)
}

// The deadline may no longer matter once the Widget is ready.
type UntilReady struct{ base }

func (r *UntilReady) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *UntilReady) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if time.Since(widget.CreationTimestamp.Time) > time.Hour {
		return ctrl.Result{}, r.Delete(ctx, widget)
	}
	if !widget.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

// One of the steps always sets a timer.
type Periodic struct{ base }

func (r *Periodic) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Periodic) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var result ctrl.Result
	for _, run := range []step{r.expire, r.refresh, r.poll} {
		asked, err := run(ctx, widget)
		if err != nil {
			return ctrl.Result{}, err
		}
		result = sooner(result, asked)
	}
	return result, nil
}

func (r *Periodic) expire(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if time.Since(widget.CreationTimestamp.Time) < time.Hour {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Delete(ctx, widget)
}

func (r *Periodic) poll(context.Context, *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}
