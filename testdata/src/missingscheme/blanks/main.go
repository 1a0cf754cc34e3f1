// A helper picks a blank object by the type of the one that it is given. Only the arms for what it is given count.
package main

import (
	"context"
	"errors"
	"log"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func look(ctx context.Context, c client.Client, wanted client.Object) error {
	var blank client.Object
	switch wanted.(type) {
	case *corev1.Pod:
		blank = new(corev1.Pod)
	case *appsv1.Deployment:
		blank = new(appsv1.Deployment)
	case *batchv1.Job:
		blank = new(batchv1.Job)
	}
	return c.Get(ctx, client.ObjectKeyFromObject(wanted), blank) // want `uses Job`
}

func fetch(ctx context.Context, c client.Client, key client.ObjectKey, into client.Object) error {
	return c.Get(ctx, key, into)
}

func lookLater(ctx context.Context, c client.Client, wanted client.Object) error {
	attempt := func() error {
		var blank client.Object = new(corev1.Service)
		if _, isBudget := wanted.(*policyv1.PodDisruptionBudget); isBudget {
			blank = new(policyv1.PodDisruptionBudget)
		}
		return fetch(ctx, c, client.ObjectKeyFromObject(wanted), blank)
	}
	return attempt()
}

func main() {
	scheme := runtime.NewScheme()
	utilruntime.Must(corev1.AddToScheme(scheme))
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	if err != nil {
		log.Fatal(err)
	}
	ctx, c := context.Background(), mgr.GetClient()
	log.Fatal(errors.Join(look(ctx, c, new(corev1.Pod)), look(ctx, c, new(batchv1.Job)), lookLater(ctx, c, new(corev1.Service))))
}
