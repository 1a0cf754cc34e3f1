package release

import (
	"context"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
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

type Logs struct{ clients }

func (r *Logs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.destroy(ctx, widget); err != nil { // want `the finalizer is removed although destroy failed, so the Widget goes away`
		ctrl.LoggerFrom(ctx).Error(err, "cleaning up")
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func (r *Logs) destroy(ctx context.Context, widget *api.Widget) error {
	if err := r.Get(ctx, client.ObjectKey{Name: "credentials"}, new(corev1.Secret)); err != nil {
		return err
	}
	return r.cloud.DeleteDisk(ctx, widget.Name)
}

// Defers strips the finalizer on every exit, and saves that even beside an error.
type Defers struct{ clients }

func (r *Defers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	err := r.finalize(ctx, widget)
	return ctrl.Result{}, errors.Join(err, r.Update(ctx, widget))
}

func (r *Defers) finalize(ctx context.Context, widget *api.Widget) error {
	defer func() {
		widget.Finalizers = slices.DeleteFunc(widget.Finalizers, func(name string) bool { return name == api.Finalizer })
	}()
	return r.cloud.DeleteDisk(ctx, widget.Name) // want `the finalizer is removed although the external call DeleteDisk failed`
}

type Skips struct{ clients }

func (r *Skips) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.Get(ctx, client.ObjectKey{Name: "credentials"}, new(corev1.Secret)); err == nil { // want `the finalizer is removed without the cleanup when the Get of the Secret fails`
		if err := r.cloud.DeleteDisk(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Holds skips the cleanup only when the credentials are gone for good.
type Holds struct{ clients }

func (r *Holds) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	err := r.Get(ctx, client.ObjectKey{Name: "credentials"}, new(corev1.Secret))
	if err == nil {
		err = r.cloud.DeleteDisk(ctx, widget.Name)
	}
	if client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type Deadline struct{ clients }

func (r *Deadline) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.cloud.DeleteDisk(ctx, widget.Name); err != nil && time.Since(widget.DeletionTimestamp.Time) < time.Hour {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type Forced struct {
	clients
	force bool
}

func (r *Forced) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.cloud.DeleteDisk(ctx, widget.Name); !r.force && err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Optional lets one cleanup fail, beside another that holds the finalizer.
type Optional struct{ clients }

func (r *Optional) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.cloud.DeleteAlarm(ctx, widget.Name); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "cleaning up")
	}
	if err := r.cloud.DeleteDisk(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type Waived struct{ clients }

func (r *Waived) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	_ = r.cloud.DeleteAlarm(ctx, widget.Name)
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Unsaved returns before the removal reaches the API server.
type Unsaved struct{ clients }

func (r *Unsaved) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	err := r.cloud.DeleteDisk(ctx, widget.Name)
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, widget)
}

// SkipsOptional gives up only a cleanup whose own failure would not hold the finalizer.
type SkipsOptional struct{ clients }

func (r *SkipsOptional) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Name: "alarms"}, new(corev1.ConfigMap)); err == nil {
		_ = r.cloud.DeleteAlarm(ctx, widget.Name)
	}
	if err := r.cloud.DeleteDisk(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
