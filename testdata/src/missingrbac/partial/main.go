// Markers that leave out much of what a binary uses are seldom its whole role.
package main

import (
	"context"
	"errors"
	"log"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

// +kubebuilder:rbac:groups="",resources=secrets,verbs=get

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	ctx, c := context.Background(), mgr.GetClient()
	log.Fatal(errors.Join(
		c.Create(ctx, &corev1.Secret{}), // want `missingrbac/widespread: needs create on secrets,`
		c.Create(ctx, &corev1.Pod{}),    // want `missingrbac/widespread: needs create on pods,`
		c.Create(ctx, &rbacv1.Role{}),   // want `missingrbac/widespread: needs create on roles.rbac.authorization.k8s.io,`
	))
}
