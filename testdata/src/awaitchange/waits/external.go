package waits

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/api"
)

type Booting struct{ base }

func (r *Booting) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Status.ExternalID)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "running" {
		return ctrl.Result{}, nil // want `Describe`
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

type States struct{ base }

func (r *States) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Status.ExternalID)
	if err != nil {
		return ctrl.Result{}, err
	}
	switch machine.State {
	case "booting":
		return ctrl.Result{}, nil // want `Describe`
	case "broken":
		return ctrl.Result{}, errors.New("the machine is broken")
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

type PollsCloud struct{ base }

func (r *PollsCloud) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Status.ExternalID)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "running" {
		return ctrl.Result{RequeueAfter: 10 * time.Second}, nil
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

// RightSize stops because the machine is already as wanted.
type RightSize struct{ base }

func (r *RightSize) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Status.ExternalID)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.Size == widget.Spec.Replicas {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, machine.ID, widget.Spec.Replicas)
}
