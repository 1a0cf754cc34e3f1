// Package reread writes the status of a variable that one of two reads has filled.
package reread

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (r *base) latest(ctx context.Context, widget *api.Widget) (*api.Widget, error) {
	fresh := &api.Widget{}
	return fresh, r.Get(ctx, client.ObjectKeyFromObject(widget), fresh)
}

type Plain struct{ base }

func (r *Plain) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Plain) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var err error
	if widget.Spec.Paused {
		if widget, err = r.latest(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Update(ctx, widget) // want `loststatus/plain`
}

type Copied struct{ base }

func (r *Copied) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Copied) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var err error
	if widget.Spec.Paused {
		if widget, err = r.latest(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	changed := widget.DeepCopy()
	changed.Status.Message = "seen"
	return ctrl.Result{}, r.Update(ctx, changed) // want `loststatus/plain`
}

type Proper struct{ base }

func (r *Proper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Proper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var err error
	if widget.Spec.Paused {
		if widget, err = r.latest(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
