// Package carried edits objects that come out of a context, or that code out of view has seen.
package carried

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type key struct{}

type InContext struct{ client.Client }

func (r *InContext) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.markReady(context.WithValue(ctx, key{}, widget))
}

func (r *InContext) markReady(ctx context.Context) error {
	widget := ctx.Value(key{}).(*api.Widget)
	widget.Status.Ready = true
	return r.Update(ctx, widget) // want `loststatus/plain`
}

func widgetIn(ctx context.Context) (*api.Widget, bool) {
	widget, ok := ctx.Value(key{}).(*api.Widget)
	return widget, ok
}

// SavedFromContext has a later step save what an earlier one sets.
type SavedFromContext struct{ client.Client }

func (r *SavedFromContext) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	ctx = context.WithValue(ctx, key{}, widget)
	widget.Status.Ready = true
	if same, ok := widgetIn(ctx); ok {
		return ctrl.Result{}, r.Status().Update(ctx, same)
	}
	return ctrl.Result{}, nil
}

type Shown struct {
	client.Client
	Inspect func(*api.Widget)
}

func (r *Shown) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.Inspect(widget)
	widget.Status.Phase = api.Pending
	if err := r.Update(ctx, widget); err != nil { // want `loststatus/plain`
		return ctrl.Result{}, err
	}
	widget.Status.Phase = api.Running
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// ShownThenMaybeSet may write for the sake of what Inspect changes.
type ShownThenMaybeSet struct {
	client.Client
	Inspect func(*api.Widget)
}

func (r *ShownThenMaybeSet) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.Inspect(widget)
	if widget.Spec.Paused {
		widget.Status.Phase = api.Pending
	}
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = api.Running
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
