// Each binary has a role and findings of its own.
package main

import (
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/missingrbac/layered/facade"
)

// +kubebuilder:rbac:groups="",resources=pods,verbs=delete

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(mgr.Add(&facade.Janitor{Client: mgr.GetClient()})) // want `needs delete on roles.rbac.authorization.k8s.io,`
}
