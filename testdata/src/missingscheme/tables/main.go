// Registrations are followed through lists and builders.
package main

import (
	"context"
	"errors"
	"log"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/missingscheme/apis/all"
	shopv1 "example.com/fixtures/src/missingscheme/apis/v1"
)

func main() {
	scheme := runtime.NewScheme()
	for _, add := range []func(*runtime.Scheme) error{corev1.AddToScheme, all.AddToScheme} {
		utilruntime.Must(add(scheme))
	}
	scheme.AddKnownTypes(schema.GroupVersion{Group: "example.com", Version: "v1"}, &api.Widget{})
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	if err != nil {
		log.Fatal(err)
	}
	ctx, c := context.Background(), mgr.GetClient()
	log.Fatal(errors.Join(
		c.Create(ctx, &corev1.Pod{}),
		c.Create(ctx, &appsv1.Deployment{}),
		c.Create(ctx, &shopv1.Order{}),
		c.Create(ctx, &api.Widget{}),
		c.Create(ctx, &batchv1.Job{}), // want `uses Job`
	))
}
