// Package placeholders has builders that return an empty object beside an error.
package placeholders

import (
	"context"
	"errors"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func labelled(widget *api.Widget) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name, Labels: map[string]string{"app": "widget"}}
}

func settings(widget *api.Widget) (*corev1.ConfigMap, error) {
	if widget.Spec.Image != "" {
		return &corev1.ConfigMap{ObjectMeta: labelled(widget)}, nil
	}
	return &corev1.ConfigMap{}, errors.New("no image")
}

func password(widget *api.Widget) (*corev1.Secret, error) {
	if _, err := strconv.Atoi(widget.Spec.Ref); err != nil {
		return new(corev1.Secret), err
	}
	return &corev1.Secret{ObjectMeta: labelled(widget)}, nil
}

func door(widget *api.Widget) (*corev1.Service, error) {
	if _, err := strconv.Atoi(widget.Spec.Ref); err != nil {
		return &corev1.Service{}, nil // want `creates a Service without the label app`
	}
	return &corev1.Service{ObjectMeta: labelled(widget)}, nil
}

type reconciler struct{ client.Client }

func (r reconciler) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	config, configErr := settings(widget)
	secret, secretErr := password(widget)
	service, serviceErr := door(widget)
	if err := errors.Join(configErr, secretErr, serviceErr); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, errors.Join(r.adopt(ctx, widget, config), r.adopt(ctx, widget, secret), r.adopt(ctx, widget, service))
}

func (r reconciler) adopt(ctx context.Context, widget *api.Widget, child client.Object) error {
	if err := ctrl.SetControllerReference(widget, child, r.Scheme()); err != nil {
		return err
	}
	return r.Create(ctx, child)
}

func Run(config *rest.Config) error {
	mine := cache.ByObject{Label: labels.SelectorFromSet(labels.Set{"app": "widget"})}
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
		&corev1.ConfigMap{}: mine, &corev1.Secret{}: mine, &corev1.Service{}: mine,
	}}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.ConfigMap{}).Owns(&corev1.Secret{}).Owns(&corev1.Service{}).
		Complete(reconcile.AsReconciler(mgr.GetClient(), reconciler{mgr.GetClient()}))
}
