// Package controller marks a Widget ready once its instance at the broker is.
package controller

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"

	"github.com/reconcilelint/reconcilelint/test/proof/api"
	"github.com/reconcilelint/reconcilelint/test/proof/broker"
)

type reconciler struct {
	client.Client
	broker *broker.Client
}

// Setup adds the controller to mgr.
func Setup(mgr ctrl.Manager, instances *broker.Client, options controller.Options) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		WithOptions(options).
		Complete(&reconciler{Client: mgr.GetClient(), broker: instances})
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	instance, err := r.broker.Instance(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !instance.Ready {
		ctrl.LoggerFrom(ctx).Info("waiting for the instance")
		return ctrl.Result{}, nil
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
