// Package order holds passes that do something before they look at the deletion timestamp.
package order

import (
	"context"
	"errors"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (b *base) release(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, b.Update(ctx, widget)
}

type NeedsOwner struct{ base }

func (r *NeedsOwner) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() && controllerutil.AddFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	if len(widget.OwnerReferences) == 0 { // want `stuckfinalizer/gate: .*owner`
		return ctrl.Result{}, nil
	}
	if !widget.DeletionTimestamp.IsZero() {
		return r.release(ctx, widget)
	}
	return ctrl.Result{}, nil
}

// OwnedFirst gives no finalizer to an object without an owner.
type OwnedFirst struct{ base }

func (r *OwnedFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if metav1.GetControllerOf(widget) == nil {
		return ctrl.Result{}, nil
	}
	if widget.DeletionTimestamp.IsZero() && controllerutil.AddFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	if !widget.DeletionTimestamp.IsZero() {
		return r.release(ctx, widget)
	}
	return ctrl.Result{}, nil
}

type GivesUp struct{ base }

func (r *GivesUp) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == api.Failed { // want `stuckfinalizer/gate: .*Failed`
		return ctrl.Result{}, nil
	}
	if widget.DeletionTimestamp.IsZero() && controllerutil.AddFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	if !widget.DeletionTimestamp.IsZero() {
		return r.release(ctx, widget)
	}
	if widget.Spec.Image == "" {
		widget.Status.Phase = api.Failed
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type NeedsGadget struct{ base }

func (r *NeedsGadget) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() && controllerutil.AddFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &gadget); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready { // want `stuckfinalizer/gate: .*not ready`
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	if !widget.DeletionTimestamp.IsZero() {
		return r.release(ctx, widget)
	}
	return ctrl.Result{}, nil
}

type Pauses struct{ base }

func (r *Pauses) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() && controllerutil.AddFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	if widget.Spec.Paused {
		return ctrl.Result{}, nil
	}
	if !widget.DeletionTimestamp.IsZero() {
		return r.release(ctx, widget)
	}
	return ctrl.Result{}, nil
}

type AddsFirst struct{ base }

func (r *AddsFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !slices.Contains(widget.Finalizers, api.Finalizer) {
		widget.Finalizers = append(widget.Finalizers, api.Finalizer) // want `stuckfinalizer/readded`
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	if !widget.DeletionTimestamp.IsZero() {
		return r.release(ctx, widget)
	}
	return ctrl.Result{}, nil
}

type FallsThrough struct{ base }

func (r *FallsThrough) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp != nil && controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return r.release(ctx, widget)
	}
	controllerutil.AddFinalizer(widget, api.Finalizer) // want `stuckfinalizer/readded`
	return ctrl.Result{}, r.Update(ctx, widget)
}

// HasItAlready goes on only with an object that has the finalizer, for which adding it changes nothing.
type HasItAlready struct{ base }

func (r *HasItAlready) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp != nil && !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	controllerutil.AddFinalizer(widget, api.Finalizer)
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if !widget.DeletionTimestamp.IsZero() {
		return r.release(ctx, widget)
	}
	return ctrl.Result{}, nil
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(
		wire(&NeedsOwner{b}), wire(&OwnedFirst{b}), wire(&GivesUp{b}), wire(&NeedsGadget{b}),
		wire(&Pauses{b}), wire(&AddsFirst{b}), wire(&FallsThrough{b}), wire(&HasItAlready{b}),
	)
}
