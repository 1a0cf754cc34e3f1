package controllers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/api"
)

func init() {
	setups = append(setups, func(mgr ctrl.Manager) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Gadget{}).Owns(&corev1.Secret{}).Complete(&gadgets{})
	})
}

type gadgets struct{}

func (*gadgets) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}
