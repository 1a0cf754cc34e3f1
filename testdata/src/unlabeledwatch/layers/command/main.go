// Command command gets a finding only where it adds the last piece of evidence.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/unlabeledwatch/layers/app"
	"example.com/fixtures/src/unlabeledwatch/owner"
)

func main() {
	config := ctrl.GetConfigOrDie()
	_ = app.Run(config)
	_ = app.RunWith(config, ctrl.Options{}) // want `the manager caches every ConfigMap in the cluster, although owner.Reconciler watches`
	mgr, _ := app.NewManager(config)        // want `the manager caches every ConfigMap in the cluster, although owner.Reconciler watches`
	_ = (&owner.Reconciler{}).SetupWithManager(mgr)
}
