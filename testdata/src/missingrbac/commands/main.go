// Another command of the same binary runs with credentials of its own.
package main

import (
	"context"
	"log"
	"os"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups="",resources=secrets;configmaps,verbs=get

func main() {
	if len(os.Args) > 1 {
		log.Fatal(migrate(context.Background()))
	}
	serve(context.Background())
}

func serve(ctx context.Context) {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	c, _ := client.New(ctrl.GetConfigOrDie(), client.Options{})
	log.Fatal(c.Create(ctx, &corev1.Secret{}), mgr.Start(ctx)) // want `needs create on secrets,`
}

func migrate(ctx context.Context) error {
	c, _ := client.New(ctrl.GetConfigOrDie(), client.Options{})
	return c.Create(ctx, &corev1.ConfigMap{})
}
