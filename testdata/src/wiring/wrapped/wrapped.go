// Package wrapped fills in the wrappers of another package.
package wrapped

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/wiring/shared"
)

type gadgets struct{ client.Client }

// wired: gadget gadgets.Apply Gadget: for Gadget, owns Pod
func New(c client.Client) *shared.Wrapper[*api.Gadget] {
	return &shared.Wrapper[*api.Gadget]{Client: c, New: func() *api.Gadget { return &api.Gadget{} }, Work: &gadgets{c}}
}

func (g *gadgets) Apply(ctx context.Context, gadget *api.Gadget) error {
	return g.Status().Update(ctx, gadget)
}

func (g *gadgets) Begin(mgr ctrl.Manager) *builder.Builder {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Gadget{}).Owns(&corev1.Pod{})
}

type widgets struct{ client.Client }

func (r *widgets) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &api.Widget{})
}

// wired: widget widgets.Reconcile Widget: for Widget
func Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&shared.Probed{Inner: &widgets{mgr.GetClient()}})
}
