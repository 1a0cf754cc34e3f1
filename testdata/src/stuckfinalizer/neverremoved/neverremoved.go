package neverremoved

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Adds struct{ client.Client }

func (r *Adds) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	controllerutil.AddFinalizer(widget, "example.com/disk")            // want `the finalizer "example.com/disk" is added and nothing removes it`
	widget.Finalizers = append(widget.Finalizers, "example.com/alarm") // want `the finalizer "example.com/alarm" is added`
	// Another package declares this one, and may have the controller that removes it.
	controllerutil.AddFinalizer(widget, api.Finalizer)
	controllerutil.AddFinalizer(widget, "example.com/sweep")
	return ctrl.Result{}, r.Update(ctx, widget)
}

type Sweeps struct{ client.Client }

func (r *Sweeps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, "example.com/sweep")
	return ctrl.Result{}, r.Update(ctx, widget)
}
