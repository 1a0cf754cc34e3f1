// Package anykind has generic controllers, whose lost errors are reported once.
package anykind

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Marker loses an error whatever its kind.
type Marker[T client.Object] struct {
	client.Client
	Blank func() T
}

func (r *Marker[T]) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(r.Blank()).Complete(r)
}

func (r *Marker[T]) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	object := r.Blank()
	if err := r.Get(ctx, req.NamespacedName, object); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.mark(ctx, object)
	return ctrl.Result{}, nil
}

func (r *Marker[T]) mark(ctx context.Context, object T) {
	object.SetAnnotations(map[string]string{"seen": "yes"})
	if err := r.Update(ctx, object); err != nil { // want `is only logged`
		ctrl.Log.Error(err, "not marked")
	}
}

// Hooked loses the error of a function that only its user knows.
type Hooked[T client.Object] struct {
	client.Client
	Blank func() T
	Save  func(context.Context, T) error
}

func (r *Hooked[T]) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(r.Blank()).Complete(r)
}

func (r *Hooked[T]) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	object := r.Blank()
	if err := r.Get(ctx, req.NamespacedName, object); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Save(ctx, object); err != nil {
		ctrl.Log.Error(err, "not saved")
	}
	return ctrl.Result{}, nil
}
