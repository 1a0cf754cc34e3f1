// Package converted builds typed children and stores them as unstructured ones.
package converted

import (
	"context"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// Applied converts its child.
type Applied struct{ client.Client }

func (r *Applied) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(settings)
	if err != nil {
		return ctrl.Result{}, err
	}
	var object unstructured.Unstructured
	object.SetUnstructuredContent(content)
	return ctrl.Result{}, r.Patch(ctx, &object, client.Apply) // want `the Widget makes ConfigMaps that nothing watches`
}

func (r *Applied) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

// Encoded sends its child through JSON, and makes it whenever it finds none.
type Encoded struct{ client.Client }

func (r *Encoded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if err := ctrl.SetControllerReference(&widget, service, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	text, err := json.Marshal(service)
	if err != nil {
		return ctrl.Result{}, err
	}
	var object unstructured.Unstructured
	if err := object.UnmarshalJSON(text); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, req.NamespacedName, object.DeepCopy()); !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &object) // want `the Widget controls Services that nothing watches`
}

func (r *Encoded) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

// Printed stores nothing.
type Printed struct{ client.Client }

func (r *Printed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(settings)
	ctrl.Log.Info("would apply", "content", content)
	return ctrl.Result{}, err
}

func (r *Printed) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}
