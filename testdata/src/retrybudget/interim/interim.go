// Package interim returns an error while another system is at a stage on the way.
package interim

import (
	"context"
	"errors"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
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

type Arm struct{ base }

func (r *Arm) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Arm) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Status.ExternalID)
	if err != nil {
		return ctrl.Result{}, err
	}
	switch machine.State {
	case "creating", "modifying":
		return ctrl.Result{}, fmt.Errorf("the machine is %s", machine.State) // want `retrybudget/waiting: .*Describe`
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

// AfterChange is told the stage by the call that starts it.
type AfterChange struct{ base }

func (r *AfterChange) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AfterChange) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Launch(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State == "pending" {
		return ctrl.Result{}, errors.New("the machine is not up") // want `retrybudget/waiting: .*Launch`
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

type InProgress struct{ ID string }

func (e InProgress) Error() string { return e.ID + " is being copied" }

type Named struct{ base }

func (r *Named) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Named) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Status.ExternalID)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State == "copying" {
		return ctrl.Result{}, InProgress{machine.ID} // want `retrybudget/waiting: .*Describe`
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

type Damaged struct{ ID string }

func (e Damaged) Error() string { return e.ID + " is damaged" }

type Fault struct{ base }

func (r *Fault) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Fault) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Status.ExternalID)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State == "damaged" {
		return ctrl.Result{}, Damaged{machine.ID}
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

// Rest polls through the stages on the way, so what is left is a fault.
type Rest struct{ base }

func (r *Rest) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Rest) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Status.ExternalID)
	if err != nil {
		return ctrl.Result{}, err
	}
	switch machine.State {
	case "creating", "modifying":
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	case "available":
		return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
	default:
		return ctrl.Result{}, fmt.Errorf("the machine is %s", machine.State)
	}
}
