// Package records notes or forgets something outside the cluster, and leaves the rest to the next pass.
package records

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

// Adopts finds the machine that it would otherwise make. All calls of its client go through one helper.
type Adopts struct {
	client.Client
	cloud *cloud.Client
}

func (r *Adopts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Adopts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase != "" {
		return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas)
	}
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.ID != "" {
		widget.Status.Phase = api.Phase(machine.State)
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `status`
	}
	_, err = r.cloud.Launch(ctx, widget.Name)
	return ctrl.Result{}, err
}

// Forgets clears its record of a machine that has gone, so that the next pass makes another.
type Forgets struct {
	client.Client
	cloud *cloud.Client
}

func (r *Forgets) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Forgets) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase != "" {
		machine, err := r.cloud.Describe(ctx, widget.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		if machine.State == "terminated" {
			widget.Status.Phase = ""
			return ctrl.Result{}, r.Status().Update(ctx, widget) // want `status`
		}
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = api.Running
	return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Update(ctx, widget)
}

// Hears has a watch that admits that.
type Hears struct {
	client.Client
	cloud *cloud.Client
}

func (r *Hears) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Hears) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase != "" {
		machine, err := r.cloud.Describe(ctx, widget.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		if machine.State == "terminated" {
			widget.Status.Phase = ""
			return ctrl.Result{}, r.Status().Update(ctx, widget)
		}
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = api.Running
	return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Update(ctx, widget)
}
