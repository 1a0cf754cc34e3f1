// Package replies looks at the reply to a change that it has asked for.
package replies

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

// Guards only guards against an empty reply.
type Guards struct {
	client.Client
	Cloud Launcher
}

func (r *Guards) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	machine, err := r.Cloud.Launch(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine == nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{Data: map[string]string{"id": machine.ID}})
}

func (r *Guards) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}

// Launcher is implemented elsewhere.
type Launcher interface {
	//reconcilelint:external
	Launch(ctx context.Context, id string) (*cloud.Machine, error)
}
