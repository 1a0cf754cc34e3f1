// Package slight owns a kind whose objects are small and quiet, beside one whose objects are neither.
package slight

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/api"
)

type reconciler struct{}

func (reconciler) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func Start(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `unlabeledwatch/owned: .*every Pod ` `unlabeledwatch/scarce: .*every Role `
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Pod{}).Owns(&rbacv1.Role{}).Complete(reconciler{})
}
