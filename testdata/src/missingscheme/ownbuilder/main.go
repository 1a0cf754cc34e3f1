// A builder that main makes for itself registers a library's kind.
package main

import (
	"context"
	"errors"
	"log"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/scheme"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: runtime.NewScheme()})
	if err != nil {
		log.Fatal(err)
	}
	builder := &scheme.Builder{GroupVersion: batchv1.SchemeGroupVersion}
	builder.Register(&batchv1.Job{}, &batchv1.JobList{})
	if err := builder.AddToScheme(mgr.GetScheme()); err != nil {
		log.Fatal(err)
	}
	ctx, c := context.Background(), mgr.GetClient()
	log.Fatal(errors.Join(
		c.Create(ctx, &batchv1.Job{}),
		c.Create(ctx, &appsv1.Deployment{}), // want `uses Deployment`
	))
}
