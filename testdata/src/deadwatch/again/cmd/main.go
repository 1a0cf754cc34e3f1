package main

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/deadwatch/again"
)

type prober struct{ client.Client }

func (p *prober) Probe(ctx context.Context, widget *api.Widget) error {
	var gadget api.Gadget
	if err := p.Get(ctx, client.ObjectKeyFromObject(widget), &gadget); err != nil {
		return err
	}
	widget.Status.Ready = gadget.Status.Ready
	return p.Status().Update(ctx, widget)
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		panic(err)
	}
	r := &again.Reconciler{Client: mgr.GetClient(), Prober: &prober{mgr.GetClient()}}
	if err := r.Setup(mgr); err != nil { // want `changes to the status of Gadgets`
		panic(err)
	}
}
