// Package issued owns some objects of a kind, and waits for one that another controller makes.
package issued

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
}

func (r *base) publish(ctx context.Context, widget *api.Widget, object client.Object) (ctrl.Result, error) {
	if err := ctrl.SetControllerReference(widget, object, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, object)
}

type ByName struct{ base }

func (r *ByName) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Secret{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByName) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var certificate corev1.Secret
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &certificate); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `awaitchange/object: waits while the Secret is missing, but only the Secrets that it owns are watched`
	}
	return r.publish(ctx, widget, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: "bundle"}, Data: certificate.Data})
}

type ByNamespace struct{ base }

func (r *ByNamespace) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.ConfigMap{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByNamespace) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var template corev1.ConfigMap
	err := r.Get(ctx, client.ObjectKey{Namespace: "templates", Name: widget.Name}, &template)
	if apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil // want `awaitchange/object: waits while the ConfigMap is missing`
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return r.publish(ctx, widget, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}, Data: template.Data})
}

// MakesNone has its watch for the objects that another gives it.
type MakesNone struct{ base }

func (r *MakesNone) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Secret{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *MakesNone) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &corev1.Secret{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return r.publish(ctx, widget, &corev1.Pod{})
}
