// Package delays computes delays that turn out to mean never.
package delays

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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

type Soonest struct{ base }

func (r *Soonest) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Soonest) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var next time.Duration
	if widget.Spec.Paused {
		next = min(next, time.Hour)
	}
	return ctrl.Result{RequeueAfter: next}, nil // want `awaitchange/spent`
}

type SoonestSet struct{ base }

func (r *SoonestSet) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SoonestSet) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var next time.Duration
	if widget.Spec.Paused {
		next = time.Second
	}
	if next = min(next, time.Hour); next == 0 {
		next = time.Hour
	}
	return ctrl.Result{RequeueAfter: next}, nil
}

type Backwards struct{ base }

func (r *Backwards) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Backwards) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if now := time.Now(); now.Before(widget.Status.Time.Time) {
		return ctrl.Result{RequeueAfter: now.Sub(widget.Status.Time.Time)}, nil // want `awaitchange/spent`
	}
	return ctrl.Result{}, nil
}

type Passed struct{ base }

func (r *Passed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Passed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	due := widget.CreationTimestamp.Add(time.Hour)
	if time.Now().After(due) {
		return ctrl.Result{RequeueAfter: time.Until(due)}, nil // want `awaitchange/spent`
	}
	return ctrl.Result{RequeueAfter: time.Until(due)}, nil
}

// Moved sets a new time before it counts to it.
type Moved struct{ base }

func (r *Moved) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Moved) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if time.Now().After(widget.Status.Time.Time) {
		widget.Status.Time = metav1.NewTime(widget.Status.Time.Add(time.Hour))
		return ctrl.Result{RequeueAfter: time.Until(widget.Status.Time.Time)}, nil
	}
	return ctrl.Result{RequeueAfter: time.Hour}, nil
}

// FallsBack counts from now only if no time was recorded.
type FallsBack struct{ base }

func (r *FallsBack) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *FallsBack) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	due := time.Now()
	if !widget.Status.Time.IsZero() {
		due = widget.Status.Time.Add(time.Hour)
	}
	if time.Now().Before(due) {
		return ctrl.Result{}, nil // want `awaitchange/deadline`
	}
	return ctrl.Result{}, r.Delete(ctx, widget)
}
