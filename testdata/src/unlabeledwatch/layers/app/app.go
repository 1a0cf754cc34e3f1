// Package app builds a manager, and is where its finding belongs.
package app

import (
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/unlabeledwatch/owner"
)

func Run(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `the manager caches every ConfigMap in the cluster, although owner.Reconciler watches`
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func RunWith(config *rest.Config, options ctrl.Options) error {
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func NewManager(config *rest.Config) (ctrl.Manager, error) {
	return ctrl.NewManager(config, ctrl.Options{})
}
