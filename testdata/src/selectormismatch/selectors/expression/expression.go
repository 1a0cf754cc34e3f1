// Package expression selects so that the Secret is left out.
package expression

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/selectormismatch/creator"
)

func Run(config *rest.Config) error {
	selector, _ := metav1.LabelSelectorAsSelector(&metav1.LabelSelector{
		MatchLabels:      map[string]string{"app": "widgets"},
		MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "tier", Operator: metav1.LabelSelectorOpDoesNotExist}},
	})
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&corev1.Secret{}: {Label: selector}, // want `by !tier`
	}
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return (&creator.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}
