// Package controller gives a Widget a ConfigMap, and marks the Widget ready once it sees that.
package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/reconcilelint/reconcilelint/test/proof/api"
)

const managedBy = "app.kubernetes.io/managed-by"

type reconciler struct {
	client.Client
}

// NewManager returns a manager that runs the controller.
func NewManager(cluster *rest.Config, scheme *runtime.Scheme) (ctrl.Manager, error) {
	mgr, err := ctrl.NewManager(cluster, ctrl.Options{
		Scheme:     scheme,
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Controller: config.Controller{SkipNameValidation: new(true)},
		Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
			&corev1.ConfigMap{}: {Label: labels.SelectorFromSet(labels.Set{managedBy: "widgets"})},
		}},
	})
	if err != nil {
		return nil, err
	}
	return mgr, ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Owns(&corev1.ConfigMap{}).
		Complete(&reconciler{Client: mgr.GetClient()})
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := r.Get(ctx, req.NamespacedName, &corev1.ConfigMap{})
	if apierrors.IsNotFound(err) {
		return ctrl.Result{}, r.createSettings(ctx, widget)
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *reconciler) createSettings(ctx context.Context, widget *api.Widget) error {
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{
		Namespace: widget.Namespace,
		Name:      widget.Name,
		Labels:    map[string]string{managedBy: "widget-controller"},
	}}
	if err := controllerutil.SetControllerReference(widget, settings, r.Scheme()); err != nil {
		return err
	}
	return r.Create(ctx, settings)
}
