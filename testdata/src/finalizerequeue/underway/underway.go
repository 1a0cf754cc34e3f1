// Package underway guards a removal by looks at the other system, and by tests that guard nothing.
package underway

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Volume struct {
	State  string
	IsBusy bool
}

type Storage interface {
	GetVolume(ctx context.Context, name string) (*Volume, error)
	ListVolumes(ctx context.Context, owner string) ([]Volume, error)
	DeleteVolume(ctx context.Context, name string) error
}

type clients struct {
	client.Client
	storage Storage
}

type Exists struct{ clients }

func (r *Exists) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	volume, err := r.storage.GetVolume(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if volume != nil {
		if err := r.storage.DeleteVolume(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{RequeueAfter: time.Minute}, nil // want `finalizerequeue/underway`
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type Listed struct{ clients }

func (r *Listed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	volumes, err := r.storage.ListVolumes(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if len(volumes) == 0 {
		controllerutil.RemoveFinalizer(widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	if err := r.storage.DeleteVolume(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{Requeue: true}, nil // want `finalizerequeue/underway`
}

// ByState and ByFlag see that the deletion has begun.
type ByState struct{ clients }

func (r *ByState) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	volume, err := r.storage.GetVolume(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if volume != nil {
		if volume.State != "deleting" {
			if err := r.storage.DeleteVolume(ctx, widget.Name); err != nil {
				return ctrl.Result{}, err
			}
		}
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type ByFlag struct{ clients }

func (r *ByFlag) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	volume, err := r.storage.GetVolume(ctx, widget.Name)
	switch {
	case err != nil:
		return ctrl.Result{}, err
	case volume == nil:
		controllerutil.RemoveFinalizer(widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, widget)
	case !volume.IsBusy:
		if err := r.storage.DeleteVolume(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// BehindParent passes a test of another object that the last pass must pass too.
type BehindParent struct{ clients }

func (r *BehindParent) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	parent := new(api.Gadget)
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, parent); err != nil {
		return ctrl.Result{}, err
	}
	if !parent.Status.Ready {
		return ctrl.Result{}, nil
	}
	if err := r.storage.DeleteVolume(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{Requeue: true}, nil // want `finalizerequeue/unguarded`
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type Settings struct{ MayDelete bool }

type Session interface {
	Settings() *Settings
	DeleteVolume(ctx context.Context, name string) error
}

type Sessions interface{ For(account string) Session }

// BySettings asks the client what it was set up with.
type BySettings struct {
	client.Client
	sessions Sessions
}

func (r *BySettings) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if session := r.sessions.For(widget.Spec.Ref); session.Settings().MayDelete {
		if err := session.DeleteVolume(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{Requeue: true}, nil // want `finalizerequeue/unguarded`
	}
	if !controllerutil.RemoveFinalizer(widget, api.Finalizer) {
		return ctrl.Result{Requeue: true}, nil
	}
	return ctrl.Result{}, r.Update(ctx, widget)
}
