package referred

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"example.com/fixtures/src/api"
)

// GetsSecretsName is handed the name of the Secret, which is not that of a Widget.
type GetsSecretsName struct{ base }

func (r *GetsSecretsName) SetupWithManager(mgr ctrl.Manager) error {
	return widgets(mgr).Watches(&corev1.Secret{}, &handler.EnqueueRequestForObject{}).Complete(r)
}

func (r *GetsSecretsName) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, referred(widget), &corev1.Secret{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `awaitchange/object: .*the watch on Secrets enqueues their own names`
	}
	return r.resize(ctx, widget)
}

// TakesEitherName goes through all Widgets for a key that names none.
type TakesEitherName struct{ base }

func (r *TakesEitherName) SetupWithManager(mgr ctrl.Manager) error {
	return widgets(mgr).Watches(&corev1.Secret{}, &handler.EnqueueRequestForObject{}).Complete(r)
}

func (r *TakesEitherName) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); apierrors.IsNotFound(err) {
		return ctrl.Result{}, r.resizeAll(ctx)
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, referred(widget), &corev1.Secret{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return r.resize(ctx, widget)
}

func (r *TakesEitherName) resizeAll(ctx context.Context) error {
	var all api.WidgetList
	if err := r.List(ctx, &all); err != nil {
		return err
	}
	for i := range all.Items {
		if _, err := r.resize(ctx, &all.Items[i]); err != nil {
			return err
		}
	}
	return nil
}
