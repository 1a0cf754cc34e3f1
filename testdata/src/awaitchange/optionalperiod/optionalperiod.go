// Package optionalperiod waits beside a period that only some objects have.
package optionalperiod

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

// Interval comes back only if its spec gives an interval.
type Interval struct {
	client.Client
	cloud *cloud.Client
}

func (r *Interval) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Interval) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	result, err := r.converge(ctx, widget)
	if err == nil && widget.Spec.TTL.Duration > 0 {
		result.RequeueAfter = widget.Spec.TTL.Duration
	}
	return result, err
}

func (r *Interval) converge(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State == "pending" {
		return ctrl.Result{}, nil // want `waits on the state that Describe reports`
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, machine.ID, widget.Spec.Replicas)
}

// Tracking comes back only if it follows a reference.
type Tracking struct {
	client.Client
	cloud *cloud.Client
}

func (r *Tracking) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Tracking) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	result, err := r.converge(ctx, widget)
	if err == nil && widget.Spec.Ref != "" {
		result.RequeueAfter = time.Minute
	}
	return result, err
}

func (r *Tracking) converge(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State == "pending" {
		return ctrl.Result{}, nil // want `waits on the state that Describe reports`
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, machine.ID, widget.Spec.Replicas)
}

// UntilReady polls for as long as the work is not done.
type UntilReady struct {
	client.Client
	cloud *cloud.Client
}

func (r *UntilReady) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *UntilReady) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	result, err := r.converge(ctx, widget)
	if err == nil && !widget.Status.Ready {
		result.RequeueAfter = time.Minute
	}
	return result, err
}

func (r *UntilReady) converge(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State == "pending" {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, machine.ID, widget.Spec.Replicas)
}
