// Package controller deprovisions the instance of a Widget that is being deleted.
package controller

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/reconcilelint/reconcilelint/test/proof/api"
	"github.com/reconcilelint/reconcilelint/test/proof/broker"
)

type reconciler struct {
	client.Client
	broker *broker.Client
}

// Setup adds the controller to mgr.
func Setup(mgr ctrl.Manager, instances *broker.Client) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(&reconciler{Client: mgr.GetClient(), broker: instances})
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !widget.DeletionTimestamp.IsZero() {
		return r.finalize(ctx, widget)
	}
	if controllerutil.AddFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

func (r *reconciler) finalize(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if err := r.broker.Deprovision(ctx, widget.Name); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "deprovisioning the instance")
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
