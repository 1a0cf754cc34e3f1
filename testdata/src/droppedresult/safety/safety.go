// Package safety shows which fixes are safe, unsafe or not offered.
package safety

import (
	"context"
	"sync"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

// Polls would start polling.
type Polls struct{ client.Client }

func (r *Polls) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.await(widget); err != nil { // want `fix: unsafe`
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Polls) await(widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ExternalID == "" {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

func (r *Polls) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}

// Reports would never save why it waits.
type Reports struct{ client.Client }

func (r *Reports) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.await(widget); err != nil { // want `fix: none`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Reports) await(widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ExternalID == "" {
		widget.Status.Phase = api.Pending
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

func (r *Reports) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}

// Locks would return with the lock held.
type Locks struct {
	client.Client
	guard sync.Mutex
}

func (r *Locks) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.guard.Lock()
	if _, err := r.await(widget); err != nil { // want `fix: none`
		r.release()
		return ctrl.Result{}, err
	}
	r.release()
	return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
}

func (r *Locks) release() { r.guard.Unlock() }

func (r *Locks) await(widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ExternalID == "" {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

// LocksLater takes its lock only in the part that would be skipped.
type LocksLater struct {
	client.Client
	guard sync.Mutex
}

func (r *LocksLater) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.await(widget); err != nil { // want `fix: unsafe`
		return ctrl.Result{}, err
	}
	r.guard.Lock()
	defer r.guard.Unlock()
	return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
}

func (r *LocksLater) await(widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ExternalID == "" {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}
