package wiped

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Wipes struct{ client.Client }

func (r *Wipes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = api.Running
	widget.Labels["phase"] = "running"
	if err := r.Update(ctx, widget); err != nil { // want `the Update of the Widget overwrites the unsaved Status.Phase`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Refetches struct{ client.Client }

func (r *Refetches) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = api.Running
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil { // want `the Get of the Widget overwrites the unsaved Status.Phase`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Cloud interface {
	CreateDisk(ctx context.Context, name string) (string, error)
}

// Once loses, on its first pass only, an ID that it will not be told again.
type Once struct {
	client.Client
	cloud Cloud
}

func (r *Once) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	id, err := r.cloud.CreateDisk(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.ObservedGeneration = widget.Generation
	widget.Status.ExternalID = id
	if controllerutil.AddFinalizer(widget, api.Finalizer) {
		if err := r.Update(ctx, widget); err != nil { // want `overwrites the unsaved Status.ExternalID`
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Restores struct{ client.Client }

func (r *Restores) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = api.Running
	status := widget.Status
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status = status
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Copies struct{ client.Client }

func (r *Copies) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = api.Running
	kept := widget.DeepCopy()
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, kept)
}
