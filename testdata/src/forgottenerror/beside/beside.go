// Package beside returns the error of a save only along with another.
package beside

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
}

func validate(widget *api.Widget) error {
	if widget.Spec.Image == "" {
		return errors.New("no image")
	}
	return nil
}

type Joins struct{ base }

func (r *Joins) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Joins) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	invalid := validate(widget)
	widget.Status.Ready = invalid == nil
	unsaved := r.Status().Update(ctx, widget) // want `forgottenerror/ownwrite`
	if invalid != nil {
		return ctrl.Result{}, errors.Join(invalid, unsaved)
	}
	return ctrl.Result{}, nil
}

type Defers struct{ base }

func (r *Defers) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Defers) Reconcile(ctx context.Context, widget *api.Widget) (_ ctrl.Result, err error) {
	defer func() {
		unsaved := r.Status().Update(ctx, widget) // want `forgottenerror/ownwrite`
		if err != nil {
			err = errors.Join(err, unsaved)
		}
	}()
	widget.Status.Message = widget.Spec.Image
	return ctrl.Result{}, validate(widget)
}
