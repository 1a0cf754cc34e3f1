// Package scratch keeps the reconciled object in a field of the reconciler.
package scratch

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Private struct {
	client.Client
	current *api.Widget
}

func (r *Private) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	r.current = new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, r.current); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !r.current.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(r.current, api.Finalizer) // want `stuckfinalizer/unsaved`
	}
	return ctrl.Result{}, nil
}

type Flushed struct {
	client.Client
	current *api.Widget
}

func (r *Flushed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	r.current = new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, r.current); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !r.current.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(r.current, api.Finalizer)
	}
	return ctrl.Result{}, nil
}

func (r *Flushed) Flush(ctx context.Context) error { return r.Update(ctx, r.current) }
