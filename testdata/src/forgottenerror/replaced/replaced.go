// Package replaced holds failures that a helper turns into an error of its own type.
package replaced

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

type stepError struct{ step string }

func (e *stepError) Error() string { return e.step + " has failed" }

// Looks goes on without a lookup.
type Looks struct{ base }

func (r *Looks) look(ctx context.Context, name string) error {
	if _, err := r.cloud.Describe(ctx, name); err != nil {
		return &stepError{"looking"}
	}
	return nil
}

func (r *Looks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.look(ctx, widget.Name); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "going on")
	}
	return ctrl.Result{}, nil
}

func (b *base) configure(ctx context.Context) error {
	if b.Update(ctx, &corev1.ConfigMap{}) != nil {
		return errors.New("the settings were not saved")
	}
	return nil
}

type Stops struct{ base }

func (r *Stops) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	if err := r.configure(ctx); err != nil { // want `forgottenerror/stops`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

type GoesOn struct{ base }

func (r *GoesOn) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	if err := r.configure(ctx); err != nil { // want `forgottenerror/continues`
		ctrl.LoggerFrom(ctx).Error(err, "going on")
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&Looks{b}), wire(&Stops{b}), wire(&GoesOn{b}))
}
