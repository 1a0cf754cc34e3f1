// Package looks guards a call by what another system has said: to an earlier pass, or of whether all is over.
package looks

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func (b *base) release(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	before := widget.DeepCopy()
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, b.Patch(ctx, widget, client.MergeFrom(before))
}

// StoredID tests what the live pass has noted, which the next deletion pass finds the same.
type StoredID struct{ base }

func (r *StoredID) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *StoredID) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		machine, err := r.cloud.Launch(ctx, widget.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.ExternalID = machine.ID
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	if !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if widget.Status.ExternalID != "" {
		if _, err := r.cloud.Terminate(ctx, widget.Status.ExternalID); err != nil {
			return ctrl.Result{}, err
		}
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil // want `finalizerequeue/unguarded: .*Terminate`
	}
	return r.release(ctx, widget)
}

type StoredState struct{ base }

func (r *StoredState) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *StoredState) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !widget.DeletionTimestamp.IsZero() {
		return r.finalize(ctx, widget)
	}
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Message = machine.State
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *StoredState) finalize(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Message == "terminated" {
		return r.release(ctx, widget)
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil // want `finalizerequeue/unguarded: .*Terminate`
}

// FreshState has every pass fill the field anew.
type FreshState struct{ base }

func (r *FreshState) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *FreshState) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Message = machine.State
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	if widget.Status.Message == "terminated" {
		return r.release(ctx, widget)
	}
	if widget.Status.Message == "running" {
		if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// UntilOver posts a last job in each pass until one has finished.
type UntilOver struct{ base }

func (r *UntilOver) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *UntilOver) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	export, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if export.State == "finished" {
		return r.release(ctx, widget)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil // want `finalizerequeue/underway: .*Launch`
}

type ByHelper struct{ base }

func (r *ByHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	isOver, err := r.isOver(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !isOver {
		_, err := r.cloud.Launch(ctx, widget.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{Requeue: true}, nil // want `finalizerequeue/underway: .*Launch`
	}
	return r.release(ctx, widget)
}

func (r *ByHelper) isOver(ctx context.Context, name string) (bool, error) {
	export, err := r.cloud.Describe(ctx, name)
	if err != nil {
		return false, err
	}
	return export.State == "finished", nil
}

// HoldsBack knows the state of a job that is under way.
type HoldsBack struct{ base }

func (r *HoldsBack) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *HoldsBack) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	export, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	switch export.State {
	case "finished":
		return r.release(ctx, widget)
	case "exporting":
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}
