package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/forgottenerror/injected"
	"example.com/fixtures/src/forgottenerror/injected/jobs"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		panic(err)
	}
	r := &injected.Reconciler{Client: mgr.GetClient(), Provisioner: jobs.New(mgr.GetClient())}
	if err := r.SetupWithManager(mgr); err != nil { // want `Create of the Job is only logged in Provision`
		panic(err)
	}
}
