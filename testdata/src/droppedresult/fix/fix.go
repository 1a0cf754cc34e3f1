package fix

import (
	"context"
	"fmt"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

func await(widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Image == "" {
		return ctrl.Result{}, fmt.Errorf("%s has no image", widget.Name)
	}
	if !widget.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

func poll(*api.Widget) (ctrl.Result, error) { return ctrl.Result{RequeueAfter: time.Hour}, nil }

type Discards struct{ client.Client }

func (r *Discards) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := await(widget); err != nil { // want `can ask for a requeue`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
}

type Wraps struct{ client.Client }

func (r *Wraps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := await(widget); err != nil { // want `can ask for a requeue`
		return ctrl.Result{}, fmt.Errorf("waiting: %w", err)
	}
	return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
}

type BesideError struct{ client.Client }

func (r *BesideError) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	res, err := await(widget) // want `can ask for a requeue`
	if err != nil {
		return res, fmt.Errorf("waiting: %w", err)
	}
	return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
}

type OneField struct{ client.Client }

func (r *OneField) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	res, err := await(widget) // want `can ask for a requeue`
	if err != nil || res.Requeue {
		return res, err
	}
	return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
}

// Polls gets no fix: returning what poll always asks for would skip the Create.
type Polls struct{ client.Client }

func (r *Polls) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := poll(widget); err != nil { // want `can ask for a requeue`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
}
