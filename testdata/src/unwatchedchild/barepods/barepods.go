// Package barepods tells a Pod that serves from one that runs to its end.
package barepods

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

// Server starts a Pod that is restarted, and goes on needing its ConfigMap.
type Server struct{ client.Client }

func (r *Server) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Pod{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Server) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	config := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, config, func() error { // want `controls ConfigMaps that nothing watches`
		return controllerutil.SetControllerReference(widget, config, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}, Spec: corev1.PodSpec{RestartPolicy: corev1.RestartPolicyAlways}}
	if err := controllerutil.SetControllerReference(widget, pod, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, pod))
}

// ByDefault gets the same policy from the API server.
type ByDefault struct{ client.Client }

func (r *ByDefault) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Pod{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByDefault) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	config := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, config, func() error { // want `controls ConfigMaps that nothing watches`
		return controllerutil.SetControllerReference(widget, config, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}, Spec: corev1.PodSpec{Hostname: widget.Name}}
	if err := controllerutil.SetControllerReference(widget, pod, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, pod))
}

// Run makes the ConfigMap again before the next run.
type Run struct{ client.Client }

func (r *Run) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Pod{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Run) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	config := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, config, func() error {
		return controllerutil.SetControllerReference(widget, config, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}, Spec: corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever}}
	if err := controllerutil.SetControllerReference(widget, pod, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, pod))
}
