package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/finalizerequeue/injected"
	"example.com/fixtures/src/finalizerequeue/injected/stores"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		panic(err)
	}
	r := &injected.Reconciler{Client: mgr.GetClient(), Stores: &stores.Factory{URL: "https://stores.example.com/"}}
	if err := r.SetupWithManager(mgr); err != nil { // want `finalizerequeue/unguarded`
		panic(err)
	}
}
