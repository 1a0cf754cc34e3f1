// Package setters saves a phase through a setter that skips the write if the phase is already that one.
package setters

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

type Guarded struct{ base }

func (r *Guarded) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Guarded) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.setPhase(ctx, widget, api.Pending); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.setPhase(ctx, widget, api.Running)
}

func (r *Guarded) setPhase(ctx context.Context, widget *api.Widget, phase api.Phase) error {
	if widget.Status.Phase != phase {
		widget.Status.Phase = phase // want `hotloop/flip: .*Status.Phase`
		return r.Status().Update(ctx, widget)
	}
	return nil
}

// LeavesEarly patches, and sets the second phase by hand.
type LeavesEarly struct{ base }

func (r *LeavesEarly) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *LeavesEarly) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.setPhase(ctx, widget, api.Running); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = api.Done
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *LeavesEarly) setPhase(ctx context.Context, widget *api.Widget, phase api.Phase) error {
	if widget.Status.Phase == phase {
		return nil
	}
	before := client.MergeFrom(widget.DeepCopy())
	widget.Status.Phase = phase // want `hotloop/flip: .*Status.Phase`
	return r.Status().Patch(ctx, widget, before)
}

func (b base) enter(ctx context.Context, widget *api.Widget, phase api.Phase) error {
	if widget.Status.Phase != phase {
		widget.Status.Phase = phase
		return b.Status().Update(ctx, widget)
	}
	return nil
}

// OnlyNew gives the first phase to a Widget that has none.
type OnlyNew struct{ base }

func (r *OnlyNew) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OnlyNew) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == "" {
		if err := r.enter(ctx, widget, api.Pending); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.enter(ctx, widget, api.Running)
}

type EitherOr struct{ base }

func (r *EitherOr) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *EitherOr) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Paused {
		return ctrl.Result{}, r.enter(ctx, widget, api.Pending)
	}
	return ctrl.Result{}, r.enter(ctx, widget, api.Running)
}
