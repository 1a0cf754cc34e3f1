// Package idleguards puts tests before a cleanup, of which the next pass finds some the same.
package idleguards

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
	disks Disks
}

type Disk struct{ ID string }

var ErrNoDisk = errors.New("no such disk")

type Disks interface {
	ListDisks(ctx context.Context, tag string) ([]Disk, error)
	GetDisk(ctx context.Context, name string) (*Disk, error)
	DeleteDisk(ctx context.Context, id string) error
}

type ByPhase struct{ base }

func (r *ByPhase) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByPhase) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if widget.Status.Phase == api.Running {
		if err := r.disks.DeleteDisk(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Second}, nil // want `finalizerequeue/unguarded`
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// ByAccount skips the cleanup if the object that it depends on is gone.
type ByAccount struct{ base }

func (r *ByAccount) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByAccount) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	account := new(api.Gadget)
	err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, account)
	if client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	if !apierrors.IsNotFound(err) && account.Status.Ready {
		if err := r.disks.DeleteDisk(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Second}, nil // want `finalizerequeue/unguarded`
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// LeavesPhase changes what its guard tests, and gives the cache time.
type LeavesPhase struct{ base }

func (r *LeavesPhase) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *LeavesPhase) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if widget.Status.Phase == api.Running {
		if err := r.disks.DeleteDisk(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.Phase = api.Done
		return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Update(ctx, widget)
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// ByNode looks at an object that goes with the external thing.
type ByNode struct{ base }

func (r *ByNode) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByNode) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	err := r.Get(ctx, client.ObjectKey{Name: widget.Name}, new(corev1.Node))
	if client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	if !apierrors.IsNotFound(err) {
		if err := r.disks.DeleteDisk(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// HalfReleased has a second name for its finalizer, and saves neither removal before it waits.
type HalfReleased struct{ base }

func (r *HalfReleased) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *HalfReleased) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if err := r.disks.DeleteDisk(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, "example.com/old")
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Second}, nil // want `finalizerequeue/unguarded`
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// ByLookup deletes what a read has found, and is done once that finds nothing.
type ByLookup struct{ base }

func (r *ByLookup) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByLookup) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	disk, err := r.disks.GetDisk(ctx, widget.Name)
	if err != nil {
		if errors.Is(err, ErrNoDisk) {
			controllerutil.RemoveFinalizer(widget, api.Finalizer)
			return ctrl.Result{}, r.Update(ctx, widget)
		}
		return ctrl.Result{}, err
	}
	if err := r.disks.DeleteDisk(ctx, disk.ID); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// PausesOnError has a delay only beside an error, which is a retry and no requeue.
type PausesOnError struct{ base }

func (r *PausesOnError) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *base) deleteChecked(ctx context.Context, widget *api.Widget) error {
	if err := r.disks.DeleteDisk(ctx, widget.Name); err != nil {
		return err
	}
	if widget.Spec.Ref == "" {
		return errors.New("no reference")
	}
	return nil
}

func (r *base) cleanUp(ctx context.Context, widget *api.Widget) error {
	return r.deleteChecked(ctx, widget)
}

func (r *PausesOnError) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if err := r.cleanUp(ctx, widget); err != nil { // want `finalizerequeue/conflict`
		return ctrl.Result{RequeueAfter: time.Minute}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
