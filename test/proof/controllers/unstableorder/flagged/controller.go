// Package controller runs a Deployment that has a Widget's labels in its environment.
package controller

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconcilelint/reconcilelint/test/proof/api"
)

type reconciler struct {
	client.Client
}

// Setup adds the controller to mgr.
func Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Owns(&appsv1.Deployment{}).
		Complete(&reconciler{Client: mgr.GetClient()})
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	deployment := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
	_, err := ctrl.CreateOrUpdate(ctx, r.Client, deployment, func() error {
		if deployment.CreationTimestamp.IsZero() {
			pods := map[string]string{"widget": widget.Name}
			deployment.Spec.Selector, deployment.Spec.Template.Labels = &metav1.LabelSelector{MatchLabels: pods}, pods
			deployment.Spec.Template.Spec.Containers = []corev1.Container{{Name: "main", Image: "example.com/widget"}}
		}
		deployment.Spec.Template.Spec.Containers[0].Env = environment(widget.Labels)
		return ctrl.SetControllerReference(widget, deployment, r.Scheme())
	})
	return ctrl.Result{}, err
}

func environment(settings map[string]string) (env []corev1.EnvVar) {
	for name := range settings {
		env = append(env, corev1.EnvVar{Name: name, Value: settings[name]})
	}
	return env
}
