// Package notyet tells a wait from other stops only by the name of a helper's error.
package notyet

import (
	"context"
	"errors"
	"fmt"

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

var (
	errNotReady       = errors.New("the machine is being copied")
	errAlreadyRunning = errors.New("the machine needs no start")
)

type InProgressError struct{ Step string }

func (e *InProgressError) Error() string { return e.Step + " goes on" }

type Sentinel struct{ base }

func (r *Sentinel) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Sentinel) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.check(ctx, widget)
	if errors.Is(err, errNotReady) {
		return ctrl.Result{}, nil // want `awaitchange/external: .*Describe`
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Status.ExternalID, widget.Spec.Replicas)
}

func (r *Sentinel) check(ctx context.Context, widget *api.Widget) error {
	machine, err := r.cloud.Describe(ctx, widget.Status.ExternalID)
	if err != nil {
		return err
	}
	if machine.State == "copying" {
		return fmt.Errorf("%s: %w", machine.ID, errNotReady)
	}
	return nil
}

type Typed struct{ base }

func (r *Typed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Typed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.check(ctx, widget)
	var inProgress *InProgressError
	if errors.As(err, &inProgress) {
		return ctrl.Result{}, nil // want `awaitchange/object: .*Gadget`
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

func (r *Typed) check(ctx context.Context, widget *api.Widget) error {
	var database api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &database); err != nil {
		return err
	}
	if database.Status.Phase == "Restoring" {
		return &InProgressError{Step: "the restore"}
	}
	return nil
}

// Already has found the machine as it wants it.
type Already struct{ base }

func (r *Already) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Already) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.check(ctx, widget)
	if errors.Is(err, errAlreadyRunning) {
		return ctrl.Result{}, nil
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	_, err = r.cloud.Launch(ctx, widget.Status.ExternalID)
	return ctrl.Result{}, err
}

func (r *Already) check(ctx context.Context, widget *api.Widget) error {
	machine, err := r.cloud.Describe(ctx, widget.Status.ExternalID)
	if err != nil {
		return err
	}
	if machine.State == "on" {
		return errAlreadyRunning
	}
	return nil
}
