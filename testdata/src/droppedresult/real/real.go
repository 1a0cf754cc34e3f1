// Package real holds forms that production controllers use.
package real

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// Reconciler's steps all return a period, on success too, and only the last one's counts.
type Reconciler struct{ client.Client }

func (r *Reconciler) create(ctx context.Context, gadget *api.Gadget) (time.Duration, error) {
	if err := r.Create(ctx, gadget); err != nil {
		return time.Second, err
	}
	return time.Hour, nil
}

func (r *Reconciler) both(ctx context.Context) (time.Duration, error) {
	if period, err := r.create(ctx, &api.Gadget{}); err != nil {
		return period, err
	}
	return r.create(ctx, &api.Gadget{})
}

func (r *Reconciler) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	period, _ := r.both(ctx)
	return ctrl.Result{RequeueAfter: period}, nil
}
