// The finding lies in the main package, wherever the call does.
package main

import (
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/missingrbac/layered/controller"
)

func main() { // want `missingrbac/verb: needs delete on pods,`
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, setup := range controller.Setups {
		log.Print(setup(mgr))
	}
}
