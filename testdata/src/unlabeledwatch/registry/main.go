// Registry runs the controllers that init functions have put on a list.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/unlabeledwatch/registry/controllers"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{}) // want `unlabeledwatch/owned: the manager caches every Pod` `unlabeledwatch/owned: the manager caches every Secret`
	if err != nil {
		panic(err)
	}
	if err := controllers.AddAll(mgr); err != nil {
		panic(err)
	}
}
