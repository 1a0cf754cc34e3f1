// Package cleared stops its period after clearing a field that it has found set.
package cleared

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

// Heard gets a pass for that change, which goes the other way.
type Heard struct {
	client.Client
	cloud *cloud.Client
}

func (r *Heard) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Heard) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if widget.Status.Phase != "" && machine.ID == "" {
		widget.Status.Phase = ""
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	widget.Status.Phase = api.Running
	return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Update(ctx, widget)
}

// Unheard drops the change.
type Unheard struct {
	client.Client
	cloud *cloud.Client
}

func (r *Unheard) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unheard) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if widget.Status.Phase != "" && machine.ID == "" {
		widget.Status.Phase = ""
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `this return sets no timer`
	}
	widget.Status.Phase = api.Running
	return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Update(ctx, widget)
}
