// Package handedback holds helpers that record an error and then return it.
package handedback

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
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

var errNoRef = errors.New("no reference")

func validate(widget *api.Widget) error {
	if widget.Spec.Ref == "" {
		return errNoRef
	}
	return nil
}

// Excuses drops the mistake that it gets back, not the failure to record it.
type Excuses struct{ base }

func (r *Excuses) record(ctx context.Context, cause error) error {
	if err := r.Update(ctx, &corev1.ConfigMap{Data: map[string]string{"error": cause.Error()}}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "recording")
	}
	return cause
}

func (r *Excuses) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := validate(widget); err != nil {
		if err = r.record(ctx, err); !widget.Spec.Paused {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

type GivesUp struct{ base }

func (r *GivesUp) undo(ctx context.Context, name string, cause error) (ctrl.Result, error) {
	if err := r.cloud.Resize(ctx, name, 0); err != nil {
		return ctrl.Result{}, cause
	}
	return ctrl.Result{}, nil
}

func (r *GivesUp) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := validate(widget); err != nil {
		result, err := r.undo(ctx, widget.Name, err)
		if widget.Spec.Paused {
			return result, nil
		}
		return result, err
	}
	return ctrl.Result{}, nil
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&Excuses{b}), wire(&GivesUp{b}))
}
