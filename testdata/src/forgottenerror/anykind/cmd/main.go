package main

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/forgottenerror/anykind"
)

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	blank := func() *api.Widget { return &api.Widget{} }
	marker := &anykind.Marker[*api.Widget]{Client: mgr.GetClient(), Blank: blank}
	_ = marker.Setup(mgr)

	save := func(ctx context.Context, widget *api.Widget) error { return mgr.GetClient().Update(ctx, widget) }
	hooked := &anykind.Hooked[*api.Widget]{Client: mgr.GetClient(), Blank: blank, Save: save}
	_ = hooked.Setup(mgr) // want `is only logged`
}
