// Package safety shows which fixes are safe, unsafe or not offered.
package safety

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

// Alone has the only call of its helper.
type Alone struct{ client.Client }

func (r *Alone) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.remove(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func (r *Alone) remove(ctx context.Context, name string) error {
	return r.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}) // want `fix: safe`
}

// Shares has another, which counts on NotFound.
type Shares struct{ client.Client }

func (r *Shares) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.remove(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func (r *Shares) remove(ctx context.Context, name string) error {
	return r.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}) // want `fix: unsafe`
}

func (r *Shares) IsGone(ctx context.Context, name string) bool {
	return apierrors.IsNotFound(r.remove(ctx, name))
}
