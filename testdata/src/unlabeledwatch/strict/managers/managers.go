// Package managers hears of what the watches have not been reported for.
package managers

import (
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/unlabeledwatch/reads/lister"
	"example.com/fixtures/src/unlabeledwatch/strict/watches"
)

func Watches(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `caches every Job`
	if err != nil {
		return err
	}
	return (&watches.Reconciler{}).SetupWithManager(mgr)
}

func Reads(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `every Node` `every Pod`
	if err != nil {
		return err
	}
	return (&lister.Reconciler{Client: mgr.GetClient(), Reader: mgr.GetAPIReader()}).SetupWithManager(mgr)
}
