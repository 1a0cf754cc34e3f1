// Package lingering cleans up without asking whether that is still its duty.
package lingering

import (
	"context"
	"errors"
	"slices"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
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

type NeverAsks struct{ base }

func (r *NeverAsks) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *NeverAsks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil { // want `finalizerequeue/lingering: calls Terminate`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, widget)
}

type AsksTooLate struct{ base }

func (r *AsksTooLate) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AsksTooLate) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp == nil {
		return ctrl.Result{}, nil
	}
	_, err := r.cloud.Terminate(ctx, widget.Name) // want `finalizerequeue/lingering`
	if err != nil || !slices.Contains(widget.Finalizers, api.Finalizer) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, widget)
}

type AsksFirst struct{ base }

func (r *AsksFirst) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AsksFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !slices.Contains(widget.Finalizers, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, widget)
}

// Filters is not woken by its release.
type Filters struct{ base }

func (r *Filters) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Filters) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, widget)
}

type AcceptsGone struct{ base }

func (r *AcceptsGone) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AcceptsGone) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil && !errors.Is(err, cloud.ErrGone) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, widget)
}
