package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
	"example.com/fixtures/src/finalizerequeue/anykind"
)

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	remover := &anykind.Remover[*api.Widget]{Client: mgr.GetClient(), Cloud: &cloud.Client{}, Blank: func() *api.Widget { return &api.Widget{} }}
	_ = remover.Setup(mgr) // want `calls Terminate whether or not its finalizer is still on`
}
