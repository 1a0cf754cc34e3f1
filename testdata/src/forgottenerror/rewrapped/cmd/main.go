package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/finalizerequeue/injected/stores"
	"example.com/fixtures/src/forgottenerror/rewrapped"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		panic(err)
	}
	emptier := &rewrapped.Emptier{Client: mgr.GetClient(), Stores: &stores.Factory{URL: "https://stores.example.com/"}}
	if err := emptier.SetupWithManager(mgr); err != nil {
		panic(err)
	}
}
