// Package controller marks a Widget ready once its instance at the broker is.
package controller

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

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
	if result, err := r.followInstance(ctx, widget); err != nil || !result.IsZero() {
		return result, err
	}
	return ctrl.Result{}, nil
}

func (r *reconciler) followInstance(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	instance, err := r.broker.Instance(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !instance.Ready {
		return ctrl.Result{RequeueAfter: 100 * time.Millisecond}, nil
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
