package order

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Cloud interface {
	CreateDisk(ctx context.Context, name string) (string, error)
	DeleteDisk(ctx context.Context, name string) error
	DeleteAlarm(ctx context.Context, name string) error
}

type clients struct {
	client.Client
	cloud Cloud
}

func (r *clients) finalize(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.cloud.DeleteDisk(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func (r *clients) provision(ctx context.Context, widget *api.Widget) error {
	_, err := r.cloud.CreateDisk(ctx, widget.Name)
	return err
}

type Late struct{ clients }

func (r *Late) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !widget.DeletionTimestamp.IsZero() {
		return r.finalize(ctx, widget)
	}
	if err := r.provision(ctx, widget); err != nil { // want `provision changes an external system before the finalizer is stored`
		return ctrl.Result{}, err
	}
	controllerutil.AddFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type InMemory struct{ clients }

func (r *InMemory) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !widget.DeletionTimestamp.IsZero() {
		return r.finalize(ctx, widget)
	}
	controllerutil.AddFinalizer(widget, api.Finalizer)
	if _, err := r.cloud.CreateDisk(ctx, widget.Name); err != nil { // want `CreateDisk changes an external system before the finalizer is stored`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, widget)
}

type First struct{ clients }

func (r *First) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !widget.DeletionTimestamp.IsZero() {
		return r.finalize(ctx, widget)
	}
	if controllerutil.AddFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	if err := r.provision(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Unrelated has a finalizer that undoes nothing outside the cluster.
type Unrelated struct{ clients }

func (r *Unrelated) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !widget.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	if err := r.provision(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.AddFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
