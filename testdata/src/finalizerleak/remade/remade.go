// Package remade runs on from a finished deletion into the work for a live object.
package remade

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func (r *base) release(ctx context.Context, widget *api.Widget) error {
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return r.Update(ctx, widget)
}

func (r *base) finalize(ctx context.Context, widget *api.Widget) error {
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return err
	}
	return r.release(ctx, widget)
}

func (r *base) ensure(ctx context.Context, widget *api.Widget) error {
	if _, err := r.cloud.Describe(ctx, widget.Name); !errors.Is(err, cloud.ErrGone) {
		return err
	}
	_, err := r.cloud.Launch(ctx, widget.Name)
	return err
}

type RunsOn struct{ base }

func (r *RunsOn) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *RunsOn) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !widget.DeletionTimestamp.IsZero() {
		if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
		if err := r.release(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	_, err := r.cloud.Launch(ctx, widget.Name) // want `finalizerleak/remade: the pass goes on to Launch`
	return ctrl.Result{}, err
}

type InHelpers struct{ base }

func (r *InHelpers) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *InHelpers) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp != nil {
		if err := r.finalize(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.ensure(ctx, widget) // want `finalizerleak/remade`
}

type Returns struct{ base }

func (r *Returns) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Returns) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp != nil {
		return ctrl.Result{}, r.finalize(ctx, widget)
	}
	return ctrl.Result{}, r.ensure(ctx, widget)
}

type LooksAgain struct{ base }

func (r *LooksAgain) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *LooksAgain) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp != nil {
		if err := r.finalize(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	if !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.ensure(ctx, widget)
}
