// Package gathered gathers errors in a multierror, which is none while it is empty.
package gathered

import (
	"context"

	multierror "github.com/hashicorp/go-multierror"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/frameworks/src/api"
)

type FromNil struct{ client.Client }

// wired: widget FromNil.Reconcile Widget: for Widget
func (r *FromNil) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *FromNil) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var all *multierror.Error
	all = multierror.Append(all, r.Update(ctx, &api.Gadget{}))
	if err := r.Create(ctx, &api.Gadget{}); err != nil { // want `Create of the Gadget`
		ctrl.LoggerFrom(ctx).Error(err, "no gadget")
	}
	return ctrl.Result{}, all.ErrorOrNil()
}

type FromLiteral struct{ client.Client }

// wired: widget FromLiteral.Reconcile Widget: for Widget
func (r *FromLiteral) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *FromLiteral) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	all := &multierror.Error{}
	all = multierror.Append(all, r.Update(ctx, &api.Gadget{}))
	if err := r.Create(ctx, &api.Gadget{}); err != nil { // want `Create of the Gadget`
		ctrl.LoggerFrom(ctx).Error(err, "no gadget")
	}
	return ctrl.Result{}, all.ErrorOrNil()
}

type FromNew struct{ client.Client }

// wired: widget FromNew.Reconcile Widget: for Widget
func (r *FromNew) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *FromNew) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	all := new(multierror.Error)
	all = multierror.Append(all, r.Update(ctx, &api.Gadget{}))
	if err := r.Create(ctx, &api.Gadget{}); err != nil { // want `Create of the Gadget`
		ctrl.LoggerFrom(ctx).Error(err, "no gadget")
	}
	return ctrl.Result{}, all.ErrorOrNil()
}

type InPlace struct{ client.Client }

// wired: widget InPlace.Reconcile Widget: for Widget
func (r *InPlace) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *InPlace) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	all := &multierror.Error{}
	_ = multierror.Append(all, r.Update(ctx, &api.Gadget{}))
	return ctrl.Result{}, all.ErrorOrNil()
}
