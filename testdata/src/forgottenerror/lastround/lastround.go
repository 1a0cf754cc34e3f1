// Package lastround keeps one error for a whole loop.
package lastround

import (
	"context"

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

var zones = []string{"east", "west"}

type Last struct{ base }

func (r *Last) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Last) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var err error
	for _, zone := range zones {
		if err = r.cloud.Resize(ctx, zone, 1); err != nil { // want `forgottenerror/continues`
			ctrl.LoggerFrom(ctx).Error(err, "going on to the next zone")
		}
	}
	return ctrl.Result{}, err
}

// Latest keeps the last failure, which no success replaces.
type Latest struct{ base }

func (r *Latest) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Latest) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var latest error
	for _, zone := range zones {
		if err := r.cloud.Resize(ctx, zone, 1); err != nil {
			latest = err
		}
	}
	return ctrl.Result{}, latest
}
