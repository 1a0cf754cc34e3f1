// Package controller copies the state of an instance at the broker to its Widget.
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
	instance, err := r.broker.Instance(ctx, widget.Name)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "asking the broker")
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	widget.Status.Ready = instance.Ready
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Hour}, nil
}
