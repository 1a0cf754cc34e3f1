// Package injected has a controller whose service only main knows.
package injected

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type Provisioner interface {
	Provision(ctx context.Context, widget *api.Widget) error
}

type Reconciler struct {
	client.Client
	Provisioner Provisioner
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// This one is not reported again in main.
	if err := r.Create(ctx, &corev1.Service{}); err != nil { // want `Create of the Service`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Provisioner.Provision(ctx, widget)
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}
