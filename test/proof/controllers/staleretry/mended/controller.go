// Package controller marks a Widget as ready.
package controller

import (
	"context"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconcilelint/reconcilelint/test/proof/api"
)

type reconciler struct {
	client.Client
	live client.Reader
}

// Setup adds the controller to mgr.
func Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(&reconciler{Client: mgr.GetClient(), live: mgr.GetAPIReader()})
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.live.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := r.live.Get(ctx, req.NamespacedName, widget); err != nil {
			return err
		}
		widget.Status.Ready = true
		return r.Status().Update(ctx, widget)
	})
}
