// Package firstvalue fills in a field of the status where it stops, which starts another pass.
package firstvalue

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

type Recorded struct{ base }

func (r *Recorded) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Recorded) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ExternalID == "" {
		machine, err := r.cloud.Launch(ctx, widget.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.ExternalID = machine.ID
		if machine.State == "pending" {
			return ctrl.Result{}, r.Status().Update(ctx, widget)
		}
	}
	if err := r.cloud.Resize(ctx, widget.Status.ExternalID, 2); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Filtered struct{ base }

func (r *Filtered) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Filtered) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ExternalID == "" {
		machine, err := r.cloud.Launch(ctx, widget.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.ExternalID = machine.ID
		if machine.State == "pending" {
			return ctrl.Result{}, r.Status().Update(ctx, widget) // want `awaitchange/external`
		}
	}
	if err := r.cloud.Resize(ctx, widget.Status.ExternalID, 2); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *base) note(ctx context.Context, widget *api.Widget, message string) error {
	widget.Status.Message = message
	return r.Status().Update(ctx, widget)
}

type Noted struct{ base }

func (r *Noted) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Noted) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if len(widget.Status.Message) > 0 {
		return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 2)
	}
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if err := r.note(ctx, widget, "first seen "+machine.State); err != nil || machine.State != "running" {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 2)
}
