// Package forwarded wires a reconciler that only calls another package's, whose findings it does not repeat.
package forwarded

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/resultwitherror/forwarded/inner"
)

type Reconciler struct{ inner *inner.Reconciler }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return r.inner.Reconcile(ctx, req)
}

func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	r.inner = &inner.Reconciler{Client: mgr.GetClient()}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}
