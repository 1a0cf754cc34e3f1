// Code out of view may register any library's kinds, but not the project's own.
package main

import (
	"context"
	"errors"
	"log"

	batchv1 "k8s.io/api/batch/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsscheme "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/scheme"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"

	shopv1 "example.com/fixtures/src/missingscheme/apis/v1"
)

func main() {
	scheme := runtime.NewScheme()
	utilruntime.Must(apiextensionsscheme.AddToScheme(scheme))
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	if err != nil {
		log.Fatal(err)
	}
	ctx, c := context.Background(), mgr.GetClient()
	log.Fatal(errors.Join(
		c.Create(ctx, &apiextensionsv1.CustomResourceDefinition{}),
		c.Create(ctx, &batchv1.Job{}),
		c.Create(ctx, &shopv1.Order{}), // want `uses Order`
	))
}
