// Package safety shows which fixes are safe, unsafe or not offered.
package safety

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// Plain needs a new permission, and would start to see its own writes.
type Plain struct{ client.Client }

func (r *Plain) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Update(ctx, widget) // want `fix: unsafe`
}

// Hooked may have a spec to save as well.
type Hooked struct {
	client.Client
	prepare func(*api.Widget)
}

func (r *Hooked) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.prepare(widget)
	widget.Status.Ready = true
	return ctrl.Result{}, r.Update(ctx, widget) // want `fix: none`
}
