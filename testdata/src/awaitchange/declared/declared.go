// Package declared shows by its own status, or by its finalizer, that it is not done.
package declared

import (
	"context"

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

type Stops struct{ base }

func (r *Stops) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Stops) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.Size > 0 {
		widget.Status.Phase = api.Pending
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `awaitchange/external: waits on the state that Describe reports`
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}

// AsWanted takes the same turn, and says nothing of waiting.
type AsWanted struct{ base }

func (r *AsWanted) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AsWanted) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.Size > 0 {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}

type Counts struct{ base }

func (r *Counts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Counts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = api.Running
	if machine.Size < 3 { // want `awaitchange/mirror: its status depends on the state that Describe reports`
		widget.Status.Phase = api.Pending
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Copies struct{ base }

func (r *Copies) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Copies) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Message == "completed" {
		return ctrl.Result{}, nil
	}
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Message = machine.State // want `awaitchange/mirror: its status depends on the state that Describe reports`
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Records copies a value that it takes for no stage.
type Records struct{ base }

func (r *Records) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Records) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.ExternalID = machine.ID
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Holds struct{ base }

func (r *Holds) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Holds) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.ID == "" {
		return ctrl.Result{}, nil // want `awaitchange/external`
	}
	if _, err := r.cloud.Terminate(ctx, machine.ID); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type Compares struct{ base }

func (r *Compares) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Compares) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = machine.State == "running" // want `awaitchange/mirror`
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
