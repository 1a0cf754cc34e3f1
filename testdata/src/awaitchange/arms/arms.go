// Package arms keeps a finalizer in several ways, of which one has no timer.
package arms

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

// WhileGoing polls only for a Gadget that is not yet under deletion.
type WhileGoing struct{ base }

func (r *WhileGoing) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *WhileGoing) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	var gadget api.Gadget
	err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &gadget)
	if err == nil {
		if gadget.DeletionTimestamp != nil {
			return ctrl.Result{}, nil // want `waits while the Gadget still exists`
		}
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	if !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// ByPhase has an arm for each.
type ByPhase struct{ base }

func (r *ByPhase) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByPhase) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	var gadget api.Gadget
	err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &gadget)
	switch {
	case apierrors.IsNotFound(err):
	case err != nil:
		return ctrl.Result{}, err
	case gadget.Status.Ready:
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	default:
		return ctrl.Result{}, nil // want `waits while the Gadget still exists`
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Always polls in both.
type Always struct{ base }

func (r *Always) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Always) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	var gadget api.Gadget
	err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &gadget)
	if err == nil {
		if gadget.Status.Ready {
			return ctrl.Result{RequeueAfter: time.Hour}, nil
		}
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	if !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
