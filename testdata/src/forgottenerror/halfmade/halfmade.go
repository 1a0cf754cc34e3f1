// Package halfmade finishes a machine only in the pass that launches it.
package halfmade

import (
	"context"
	"errors"
	"net/http"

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

func isGone(err error) bool {
	var status *cloud.StatusError
	return errors.As(err, &status) && status.Code == http.StatusNotFound
}

func (b base) find(ctx context.Context, name string) (*cloud.Machine, error) {
	machine, err := b.cloud.Describe(ctx, name)
	if errors.Is(err, cloud.ErrGone) {
		return nil, nil
	}
	return machine, err
}

type ByNil struct{ base }

func (r *ByNil) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByNil) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.find(ctx, widget.Name)
	if err != nil || machine != nil {
		return ctrl.Result{}, err
	}
	machine, err = r.cloud.Launch(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, machine.ID, widget.Spec.Replicas) // want `forgottenerror/halfmade: Resize runs only in the pass that calls Launch`
}

type ByError struct{ base }

func (r *ByError) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByError) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.cloud.Describe(ctx, widget.Name)
	if isGone(err) {
		err = r.provide(ctx, widget)
	}
	return ctrl.Result{}, err
}

func (r *ByError) provide(ctx context.Context, widget *api.Widget) error {
	machine, err := r.cloud.Launch(ctx, widget.Name)
	if err != nil {
		return err
	}
	return r.cloud.Resize(ctx, machine.ID, widget.Spec.Replicas) // want `forgottenerror/halfmade`
}

type EveryPass struct{ base }

func (r *EveryPass) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *EveryPass) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.find(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine == nil {
		if machine, err = r.cloud.Launch(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, machine.ID, widget.Spec.Replicas)
}

type Undoes struct{ base }

func (r *Undoes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Undoes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.find(ctx, widget.Name)
	if err != nil || machine != nil {
		return ctrl.Result{}, err
	}
	machine, err = r.cloud.Launch(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if err = r.cloud.Resize(ctx, machine.ID, widget.Spec.Replicas); err != nil {
		_, undone := r.cloud.Terminate(ctx, machine.ID)
		return ctrl.Result{}, errors.Join(err, undone)
	}
	return ctrl.Result{}, nil
}
