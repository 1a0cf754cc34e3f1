// Package controlled controls children that it does not watch.
package controlled

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Shaped struct{ client.Client }

func (r *Shaped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error { // want `the Widget controls Services that nothing watches`
		return controllerutil.SetControllerReference(&widget, service, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func (r *Shaped) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

// Waiting sets a timer only while it waits.
type Waiting struct{ client.Client }

func (r *Waiting) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error { // want `the Widget controls Services that nothing watches`
		return controllerutil.SetControllerReference(&widget, service, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	if service.Spec.ClusterIP == "" {
		return ctrl.Result{RequeueAfter: 5 * time.Second}, nil
	}
	return ctrl.Result{}, nil
}

func (r *Waiting) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

type Literal struct{ client.Client }

func (r *Literal) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := r.Get(ctx, req.NamespacedName, &corev1.Secret{})
	if apierrors.IsNotFound(err) {
		controls := true
		secret := &corev1.Secret{}
		secret.SetOwnerReferences(append(secret.GetOwnerReferences(), metav1.OwnerReference{UID: widget.UID, Controller: &controls}))
		err = r.Create(ctx, secret) // want `the Widget controls Secrets that nothing watches`
	}
	return ctrl.Result{}, err
}

func (r *Literal) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

type Helper struct{ client.Client }

func (r *Helper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := r.Get(ctx, req.NamespacedName, &corev1.Pod{})
	if apierrors.IsNotFound(err) {
		owners := []metav1.OwnerReference{*metav1.NewControllerRef(&widget, widget.GroupVersionKind())}
		err = r.Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{OwnerReferences: owners}}) // want `the Widget controls Pods that nothing watches`
	}
	return ctrl.Result{}, err
}

func (r *Helper) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}
