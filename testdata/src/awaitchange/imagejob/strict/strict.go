// Package strict is the same operator's finalizer, none of whose branches sets a timer.
package strict

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Before struct{ client.Client }

func (r *Before) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return r.apply(ctx, &widget)
	}
	var job batchv1.Job
	if err := r.Get(ctx, req.NamespacedName, &job); err == nil {
		return ctrl.Result{}, r.Delete(ctx, &job) // want `no timer`
	} else if !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(&widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, &widget)
}

func (r *Before) apply(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == api.Done {
		return ctrl.Result{}, nil // want `no timer`
	}
	controllerutil.AddFinalizer(widget, api.Finalizer)
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil // want `no timer`
}

// After sets no timer only where the object is gone, or about to go.
type After struct{ client.Client }

func (r *After) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return r.apply(ctx, &widget)
	}
	if !controllerutil.ContainsFinalizer(&widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	var job batchv1.Job
	if err := r.Get(ctx, req.NamespacedName, &job); err == nil {
		return ctrl.Result{RequeueAfter: 5 * time.Second}, r.Delete(ctx, &job)
	} else if !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(&widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, &widget)
}

func (r *After) apply(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if controllerutil.AddFinalizer(widget, api.Finalizer) {
		if err := r.Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{RequeueAfter: time.Hour}, nil
}
