// This command is frozen with baseline.json.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/released/controller"
)

func main() {
	manager, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		panic(err)
	}
	if err := (&controller.Reconciler{Client: manager.GetClient()}).Setup(manager); err != nil {
		panic(err)
	}
	if err := manager.Start(ctrl.SetupSignalHandler()); err != nil {
		panic(err)
	}
}
