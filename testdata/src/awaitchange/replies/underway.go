package replies

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type machines struct {
	client.Client
	cloud *cloud.Client
}

// Sorts has an arm for each state, and its progress shows only in the status.
type Sorts struct{ machines }

func (r *Sorts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	switch machine.State {
	case "queued":
		return ctrl.Result{}, nil // want `awaitchange/external`
	case "retired":
		return ctrl.Result{}, nil
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Sorts) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(reconcile.AsReconciler(manager.GetClient(), r))
}

// Unnamed goes on as soon as the machine has an ID, whatever its state.
type Unnamed struct{ machines }

func (r *Unnamed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "running" && machine.ID == "" {
		return ctrl.Result{}, nil // want `awaitchange/external`
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, machine.ID, widget.Spec.Replicas)
}

func (r *Unnamed) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(reconcile.AsReconciler(manager.GetClient(), r))
}
