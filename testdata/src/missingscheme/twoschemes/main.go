// A type in one scheme is not in another.
package main

import (
	"context"
	"errors"
	"log"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	shopv1 "example.com/fixtures/src/missingscheme/apis/v1"
	shopv2 "example.com/fixtures/src/missingscheme/apis/v2"
)

func main() {
	scheme := newScheme()
	utilruntime.Must(shopv1.AddToScheme(clientgoscheme.Scheme))
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	if err != nil {
		log.Fatal(err)
	}
	ctx, c := context.Background(), mgr.GetClient()
	plain, _ := client.New(mgr.GetConfig(), client.Options{})
	shared, _ := client.New(mgr.GetConfig(), client.Options{Scheme: c.Scheme()})
	log.Fatal(errors.Join(
		c.Create(ctx, &rbacv1.Role{}),
		shared.Create(ctx, &shopv2.Order{}),
		c.Create(ctx, &shopv1.Order{}),                             // want `uses Order .*apis/v1`
		c.Create(ctx, &apiextensionsv1.CustomResourceDefinition{}), // want `uses CustomResourceDefinition`
		plain.Create(ctx, &shopv1.Order{}),
		plain.Create(ctx, &corev1.Pod{}),
		plain.Create(ctx, &shopv2.Order{}), // want `uses Order .*apis/v2`
		// Any library may have added to client-go's own scheme.
		plain.Create(ctx, &apiextensionsv1.CustomResourceDefinition{}),
	))
}

func newScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	shopv2.Install(scheme)
	return scheme
}
