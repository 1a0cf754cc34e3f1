// Package othercopy removes the finalizer from one copy of the object, and saves another.
package othercopy

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

type SavesCopy struct{ base }

func (r *SavesCopy) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SavesCopy) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	changed := widget.DeepCopy()
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer) // want `stuckfinalizer/unsaved`
	return ctrl.Result{}, r.Update(ctx, changed)
}

type SavesOriginal struct{ base }

func (r *SavesOriginal) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SavesOriginal) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget.DeepCopy(), api.Finalizer) // want `stuckfinalizer/unsaved`
	return ctrl.Result{}, r.Update(ctx, widget)
}

type CopiesAfterwards struct{ base }

func (r *CopiesAfterwards) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *CopiesAfterwards) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget.DeepCopy())
}

type CarriesOver struct{ base }

func (r *CarriesOver) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *CarriesOver) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	changed := widget.DeepCopy()
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(changed, api.Finalizer)
	widget.Finalizers = changed.Finalizers
	return ctrl.Result{}, r.Update(ctx, widget)
}

type AssignsBack struct{ base }

func (r *AssignsBack) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AssignsBack) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	changed := widget.DeepCopy()
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(changed, api.Finalizer)
	widget.ObjectMeta = changed.ObjectMeta
	return ctrl.Result{}, r.Update(ctx, widget)
}
