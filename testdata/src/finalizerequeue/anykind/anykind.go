// Package anykind has a generic controller, whose watch on its own kind only an importer knows.
package anykind

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

// Remover does not ask whether its finalizer is still on.
type Remover[T client.Object] struct {
	client.Client
	Cloud *cloud.Client
	Blank func() T
}

func (r *Remover[T]) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(r.Blank()).Complete(r)
}

func (r *Remover[T]) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	object := r.Blank()
	if err := r.Get(ctx, req.NamespacedName, object); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if object.GetDeletionTimestamp().IsZero() {
		controllerutil.AddFinalizer(object, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, object)
	}
	if _, err := r.Cloud.Terminate(ctx, req.Name); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(object, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, object)
}
