// Markers count as they do for controller-gen.
package main

import (
	"context"
	"errors"
	"log"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

//+kubebuilder:rbac:groups=core,resources={secrets,"configmaps"},verbs={create, delete}
// +kubebuilder:rbac:groups=apps,namespace=system,resources=deployments,resourceNames=one;two,verbs=update
// +kubebuilder:rbac:groups=*,resources=*/status,verbs=*
// +kubebuilder:rbac:groups=networking.k8s.io,resources=*,verbs=create
// +kubebuilder:rbac:urls=/metrics,verbs=get

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(write(context.Background(), mgr.GetClient()))
}

// +kubebuilder:rbac:groups=batch,resources=jobs;cronjobs,verbs=create
func write(ctx context.Context, c client.Client) error {
	return errors.Join(
		c.Create(ctx, &corev1.Secret{}),
		c.Delete(ctx, &corev1.ConfigMap{}),
		c.Update(ctx, &appsv1.Deployment{}),
		c.Status().Update(ctx, &corev1.Pod{}),
		c.Create(ctx, &networkingv1.NetworkPolicy{}),
		c.Create(ctx, &batchv1.Job{}), // want `missingrbac/ignored: needs create on jobs.batch, .* set its marker apart`
		c.Create(ctx, &batchv1.CronJob{}),
	)
}
