// Package delegated wires a reconciler that only calls another package's.
package delegated

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/wiring/delegated/inner"
)

// wired: widget Front.Reconcile Widget: for Widget
type Front struct{ back *inner.Widgets }

func (r *Front) Setup(mgr ctrl.Manager) error {
	r.back = &inner.Widgets{Client: mgr.GetClient()}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Front) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return r.back.Reconcile(ctx, req)
}
