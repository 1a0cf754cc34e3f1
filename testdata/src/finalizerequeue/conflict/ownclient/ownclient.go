// Package ownclient deletes through a client of its own, which turns one reply into a named error.
package ownclient

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/finalizerequeue/conflict/ownclient/zones"
)

func isHeld(widget *api.Widget) bool {
	return !widget.DeletionTimestamp.IsZero() && controllerutil.ContainsFinalizer(widget, api.Finalizer)
}

type base struct {
	client.Client
	zones *zones.Client
}

func (r *base) release(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type BySentinel struct{ base }

func (r *BySentinel) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *BySentinel) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !isHeld(widget) {
		return ctrl.Result{}, nil
	}
	if err := r.zones.DropZone(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}

type ByType struct{ base }

func (r *ByType) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByType) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !isHeld(widget) {
		return ctrl.Result{}, nil
	}
	if err := r.zones.DropKey(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}

type Unsorted struct{ base }

func (r *Unsorted) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unsorted) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !isHeld(widget) {
		return ctrl.Result{}, nil
	}
	if err := r.zones.DropRecord(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}
