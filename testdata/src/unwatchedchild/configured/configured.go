// Package configured applies a custom kind, which only its imports tell.
package configured

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	configurations "example.com/fixtures/src/unwatchedchild/configured/api"
)

type base struct{ client.Client }

type Applies struct{ base }

func (r *Applies) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Applies) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.Apply(ctx, configurations.Gadget(widget.Name, widget.Namespace)) // want `the Widget makes Gadgets that nothing watches`
}
