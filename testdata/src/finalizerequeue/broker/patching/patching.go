// Package patching reads an object for a reconciler, and saves what that changed.
package patching

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler[T any] interface {
	ReconcileResource(ctx context.Context, object *T) (ctrl.Result, error)
}

type Pointer[T any] interface {
	*T
	client.Object
}

type Wrapper[T any, P Pointer[T]] struct {
	client client.Client
	inner  Reconciler[T]
}

func Wrap[T any, P Pointer[T]](c client.Client, inner Reconciler[T]) *Wrapper[T, P] {
	return &Wrapper[T, P]{client: c, inner: inner}
}

func (w *Wrapper[T, P]) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	object := P(new(T))
	if err := w.client.Get(ctx, req.NamespacedName, object); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	patch := client.MergeFrom(object.DeepCopyObject().(client.Object))
	result, failure := w.inner.ReconcileResource(ctx, object)
	withStatus := object.DeepCopyObject().(client.Object)
	if err := w.client.Patch(ctx, object, patch); err != nil {
		return ctrl.Result{}, err
	}
	if err := w.client.Status().Patch(ctx, withStatus, patch); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	return result, failure
}
