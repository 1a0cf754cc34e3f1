// Package copied copies the stage of an external thing to its status.
package copied

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

type Copies struct{ base }

func (r *Copies) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Copies) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = api.Phase(machine.State) // want `awaitchange/mirror`
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Translates struct{ base }

func (r *Translates) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Translates) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Message = "down"
	if machine.Size > 0 { // want `awaitchange/mirror`
		widget.Status.Message = "up"
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// CopiesOutcome has the reply of a change, which may be its last word.
type CopiesOutcome struct{ base }

func (r *CopiesOutcome) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *CopiesOutcome) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Launch(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = api.Phase(machine.State)
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type CopiesName struct{ base }

func (r *CopiesName) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *CopiesName) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.ExternalID = machine.ID
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
