// Package either tests an error in one condition with the value beside it.
package either

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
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

type Lookup struct{ base }

func (r *Lookup) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Lookup) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name) // want `forgottenerror/stops: the error of Describe`
	if err != nil || machine == nil {
		ctrl.LoggerFrom(ctx).Error(err, "no machine")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, machine.ID, 1)
}

type Notes struct{ base }

func (r *Notes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Notes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name) // want `forgottenerror/stops: the error of Describe`
	if err != nil || machine == nil || widget.Spec.Paused {
		widget.Status.Message = "unknown"
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, machine.ID, 1)
}

// Defaults goes on without the answer.
type Defaults struct{ base }

func (r *Defaults) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Defaults) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil || machine == nil {
		machine = &cloud.Machine{ID: widget.Name}
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, machine.ID, 1)
}
