// Package seesaw takes the finalizer off an object that has finished.
package seesaw

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (b base) protect(ctx context.Context, widget *api.Widget) error {
	if !controllerutil.AddFinalizer(widget, api.Finalizer) { // want `hotloop/finalizer`
		return nil
	}
	return b.Update(ctx, widget)
}

func (b base) release(ctx context.Context, widget *api.Widget) error {
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return b.Update(ctx, widget)
}

type Always struct{ base }

func (r *Always) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Always) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.protect(ctx, widget); err != nil || widget.Status.Phase != api.Done {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, widget)
}

type NextPass struct{ base }

func (r *NextPass) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *NextPass) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		controllerutil.AddFinalizer(widget, api.Finalizer) // want `hotloop/finalizer`
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	if widget.Status.Ready {
		return ctrl.Result{}, r.release(ctx, widget)
	}
	return ctrl.Result{}, nil
}

type WhileRunning struct{ base }

func (r *WhileRunning) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *WhileRunning) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == api.Done {
		return ctrl.Result{}, r.release(ctx, widget)
	}
	controllerutil.AddFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type Deletes struct{ base }

func (r *Deletes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Deletes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	controllerutil.AddFinalizer(widget, api.Finalizer)
	if err := r.Update(ctx, widget); err != nil || widget.Status.Phase != api.Done {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, errors.Join(r.release(ctx, widget), r.Delete(ctx, widget))
}
