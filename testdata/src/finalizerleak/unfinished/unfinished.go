// Package unfinished lets the finalizer go after a cleanup that has asked for another pass.
package unfinished

import (
	"context"
	"errors"
	"time"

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

func (b base) terminate(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := b.cloud.Terminate(ctx, widget.Name)
	if errors.Is(err, cloud.ErrGone) {
		return ctrl.Result{}, nil
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "terminated" {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

func (b base) drain(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := b.Get(ctx, client.ObjectKeyFromObject(widget), &gadget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := b.Delete(ctx, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Second}, nil
}

func (b base) release(ctx context.Context, widget *api.Widget) error {
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return b.Update(ctx, widget)
}

type Discards struct{ base }

func (r *Discards) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Discards) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if _, err := r.terminate(ctx, widget); err != nil { // want `finalizerleak/unfinished: .*terminate can ask for another pass`
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// ReturnsLast hands the request on when there is no Widget left to come back to.
type ReturnsLast struct{ base }

func (r *ReturnsLast) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ReturnsLast) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	result, err := r.drain(ctx, widget) // want `finalizerleak/unfinished: .*drain can ask for another pass`
	if err != nil {
		return ctrl.Result{}, err
	}
	return result, r.release(ctx, widget)
}

type Tests struct{ base }

func (r *Tests) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Tests) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if result, err := r.terminate(ctx, widget); err != nil || !result.IsZero() {
		return result, err
	}
	return ctrl.Result{}, r.release(ctx, widget)
}

type TestsDelay struct{ base }

func (r *TestsDelay) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *TestsDelay) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	result, err := r.drain(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if result.RequeueAfter > 0 {
		return result, nil
	}
	return ctrl.Result{}, r.release(ctx, widget)
}
