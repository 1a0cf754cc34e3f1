// Package matching selects so that the Secret may be cached.
package matching

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/selectormismatch/creator"
)

func Run(config *rest.Config) error {
	selector, _ := labels.Parse("app in (widgets, gadgets),tier!=db,!ignored")
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&corev1.Secret{}: {Label: selector},
	}
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return (&creator.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}
