// Package takenback adds its finalizer in memory in every pass, and takes it off again before it writes.
package takenback

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type WhenDone struct{ client.Client }

func (r *WhenDone) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	controllerutil.AddFinalizer(widget, api.Finalizer)
	if !widget.DeletionTimestamp.IsZero() && widget.Status.Phase == api.Done {
		controllerutil.RemoveFinalizer(widget, api.Finalizer)
	}
	return ctrl.Result{}, r.Update(ctx, widget)
}

type InHelper struct{ client.Client }

func (r *InHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := widget.DeepCopyObject().(client.Object)
	settle(widget)
	return ctrl.Result{}, r.Patch(ctx, widget, client.MergeFrom(before))
}

func settle(widget *api.Widget) {
	controllerutil.AddFinalizer(widget, api.Finalizer)
	if widget.DeletionTimestamp.IsZero() || widget.Status.ExternalID != "" {
		return
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
}

// WritesFirst sends the finalizer before it can take it back.
type WritesFirst struct{ client.Client }

func (r *WritesFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(widget, api.Finalizer) { // want `stuckfinalizer/readded`
		if err := r.Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
