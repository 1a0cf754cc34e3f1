// Package wrapper reads the object for the controllers that it wraps.
package wrapper

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type Worker interface {
	Work(ctx context.Context, widget *api.Widget) error
}

type Reading struct {
	client.Client
	Worker Worker
}

func (r *Reading) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Worker.Work(ctx, widget)
}
