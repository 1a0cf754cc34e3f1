package unsaved

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Forgets struct{ client.Client }

func (r *Forgets) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer) // want `the finalizer is removed only in memory, so the Widget is never deleted`
	return ctrl.Result{}, nil
}

type SavesStatus struct{ client.Client }

func (r *SavesStatus) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	widget.SetFinalizers(nil) // want `the finalizer is removed in memory and the next write is of the status`
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Defers struct{ client.Client }

func (r *Defers) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(widget.DeepCopy())
	defer func() { err = r.Patch(ctx, widget, base) }()
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, nil
}

// HandsOver leaves the write to whoever reads the channel.
type HandsOver struct {
	client.Client
	writes chan *api.Widget
}

func (r *HandsOver) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	r.writes <- widget
	return ctrl.Result{}, nil
}

// Undoes gets its finalizer back with the reply to the status write.
type Undoes struct{ client.Client }

func (r *Undoes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer) // want `the next write is of the status`
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, widget)
}
