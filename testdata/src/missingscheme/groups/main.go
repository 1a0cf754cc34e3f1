// Each version of each group has to be added.
package main

import (
	"context"
	"errors"
	"log"
	"os"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"

	shopv1 "example.com/fixtures/src/missingscheme/apis/v1"
	shopv2 "example.com/fixtures/src/missingscheme/apis/v2"
)

var scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(corev1.AddToScheme(scheme))
	_ = shopv1.AddToScheme(scheme)
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	if err != nil {
		log.Fatal(err)
	}
	ctx, c := context.Background(), mgr.GetClient()
	if len(os.Args) > 1 {
		utilruntime.Must(batchv1.AddToScheme(mgr.GetScheme()))
	}
	log.Fatal(errors.Join(
		c.Create(ctx, &corev1.Pod{}),
		c.Create(ctx, &batchv1.Job{}),
		c.Create(ctx, &shopv1.Order{}),
		c.Create(ctx, &unstructured.Unstructured{}),
		c.List(ctx, &metav1.PartialObjectMetadataList{}),
		c.Create(ctx, &shopv1.Refund{}),                                          // want `missingscheme/unlisted: uses Refund with a scheme that lacks it`
		c.Create(ctx, &shopv2.Order{}),                                           // want `missingscheme/group: uses Order .* AddToScheme of example.com/fixtures/src/missingscheme/apis/v2`
		ctrl.NewControllerManagedBy(mgr).For(&appsv1.Deployment{}).Complete(nil), // want `missingscheme/group: uses Deployment`
		c.List(ctx, &appsv1.StatefulSetList{}),
	))
}
