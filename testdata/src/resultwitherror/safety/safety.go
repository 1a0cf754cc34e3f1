// Package safety shows which fixes are safe, unsafe or not offered.
package safety

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// PassesOn looks at the Result only where there is no error.
type PassesOn struct{ client.Client }

func (r *PassesOn) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if result, err := r.save(ctx, widget); err != nil || !result.IsZero() {
		return result, err
	}
	return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
}

func (r *PassesOn) save(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err // want `fix: safe`
	}
	return ctrl.Result{}, nil
}

// Remembers keeps the delay for itself.
type Remembers struct {
	client.Client
	delays map[string]time.Duration
}

func (r *Remembers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	result, err := r.save(ctx, widget)
	r.delays[req.Name] = result.RequeueAfter
	return result, err
}

func (r *Remembers) save(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err // want `fix: unsafe`
	}
	return ctrl.Result{}, nil
}

// Mutes has a caller for which the delay is the only retry.
type Mutes struct{ client.Client }

func (r *Mutes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Spec.Paused {
		result, _ := r.save(ctx, widget)
		return result, nil
	}
	return r.save(ctx, widget)
}

func (r *Mutes) save(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err // want `fix: none`
	}
	return ctrl.Result{}, nil
}

// Waits means the delay, and not the error.
type Waits struct{ client.Client }

func (r *Waits) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.ExternalID == "" {
		return ctrl.Result{RequeueAfter: time.Minute}, errors.New("not there yet") // want `fix: unsafe`
	}
	return ctrl.Result{}, nil
}

// ResultFirst returns the error whatever it finds in the Result.
type ResultFirst struct{ client.Client }

func (r *ResultFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if result, err := r.save(ctx, widget); !result.IsZero() || err != nil {
		return result, err
	}
	return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
}

func (r *ResultFirst) save(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err // want `fix: safe`
	}
	return ctrl.Result{}, nil
}
