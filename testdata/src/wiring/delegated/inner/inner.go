// Package inner holds reconcilers and none of their wiring.
package inner

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type Widgets struct{ client.Client }

func (r *Widgets) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, client.IgnoreNotFound(r.Get(ctx, req.NamespacedName, new(api.Widget)))
}

// Gadgets is called by nothing in view.
//
// wired: gadget Gadgets.Reconcile Gadget: unresolved
type Gadgets struct{ client.Client }

func (r *Gadgets) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, client.IgnoreNotFound(r.Get(ctx, req.NamespacedName, new(api.Gadget)))
}
