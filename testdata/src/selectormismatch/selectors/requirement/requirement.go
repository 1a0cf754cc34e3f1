// Package requirement selects so that the Secret is left out.
package requirement

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/selectormismatch/creator"
)

func Run(config *rest.Config) error {
	tier, _ := labels.NewRequirement("tier", selection.In, []string{"db", "cache"})
	selector := labels.NewSelector().Add(*tier)
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&corev1.Secret{}: {Label: selector}, // want `creator.Reconciler creates a Secret with the label tier set to "web", .* by tier in \(cache,db\)`
	}
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return (&creator.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}
