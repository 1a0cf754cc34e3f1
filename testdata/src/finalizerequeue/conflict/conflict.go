// Package conflict deletes something that may be gone when a conflict has kept the finalizer on.
package conflict

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Disks interface {
	DeleteDisk(ctx context.Context, id string) error
	UpdateDisk(ctx context.Context, id string) error
}

var ErrNoDisk = errors.New("no such disk")

type base struct {
	client.Client
	disks Disks
}

func isHeld(widget *api.Widget) bool {
	return !widget.DeletionTimestamp.IsZero() && controllerutil.ContainsFinalizer(widget, api.Finalizer)
}

func (r *base) release(ctx context.Context, widget *api.Widget) error {
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return r.Update(ctx, widget)
}

type Updates struct{ base }

func (r *Updates) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Updates) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !isHeld(widget) {
		return ctrl.Result{}, nil
	}
	if err := r.disks.DeleteDisk(ctx, widget.Name); err != nil { // want `finalizerequeue/conflict: .* DeleteDisk`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, widget)
}

type Requeues struct{ base }

func (r *Requeues) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Requeues) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !isHeld(widget) {
		return ctrl.Result{}, nil
	}
	if err := r.disks.DeleteDisk(ctx, widget.Name); err != nil { // want `finalizerequeue/conflict`
		return ctrl.Result{}, err
	}
	err := r.release(ctx, widget)
	if apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, err
}

type AcceptsGone struct{ base }

func (r *AcceptsGone) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AcceptsGone) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !isHeld(widget) {
		return ctrl.Result{}, nil
	}
	if err := r.disks.DeleteDisk(ctx, widget.Name); err != nil && !errors.Is(err, ErrNoDisk) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, widget)
}

type Patches struct{ base }

func (r *Patches) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Patches) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !isHeld(widget) {
		return ctrl.Result{}, nil
	}
	if err := r.disks.DeleteDisk(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	before := client.MergeFrom(widget.DeepCopy())
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Patch(ctx, widget, before)
}

// Changes makes a call that finds its disk the second time too.
type Changes struct{ base }

func (r *Changes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Changes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !isHeld(widget) {
		return ctrl.Result{}, nil
	}
	if err := r.disks.UpdateDisk(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, widget)
}

type UnsavedMarker struct{ base }

func (r *UnsavedMarker) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *UnsavedMarker) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !isHeld(widget) {
		return ctrl.Result{}, nil
	}
	if widget.Status.ExternalID != "" {
		if err := r.disks.DeleteDisk(ctx, widget.Status.ExternalID); err != nil { // want `finalizerequeue/conflict`
			return ctrl.Result{}, err
		}
		widget.Status.ExternalID = ""
	}
	return ctrl.Result{}, r.release(ctx, widget)
}
