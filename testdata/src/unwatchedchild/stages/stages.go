// Package stages looks after a child behind a test of the status.
package stages

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// Serving stays in the stage that has the child.
type Serving struct{ client.Client }

func (r *Serving) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase == "" {
		widget.Status.Phase = "Serving"
		return ctrl.Result{}, r.Status().Update(ctx, &widget)
	}
	if widget.Status.Phase == "Serving" {
		service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
		if _, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error { // want `the Widget controls Services that nothing watches, and a finished pass sets no timer`
			return ctrl.SetControllerReference(&widget, service, r.Scheme())
		}); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func (r *Serving) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

// Starting moves on, so no event would bring the child back.
type Starting struct{ client.Client }

func (r *Starting) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase == "Starting" {
		service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
		if _, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error {
			return ctrl.SetControllerReference(&widget, service, r.Scheme())
		}); err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.Phase = "Started"
		return ctrl.Result{}, r.Status().Update(ctx, &widget)
	}
	return ctrl.Result{}, nil
}

func (r *Starting) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

// Gated asks a helper whether to go on at all.
type Gated struct{ client.Client }

func (r *Gated) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if proceeds, err := r.admit(ctx, &widget); !proceeds || err != nil {
		return ctrl.Result{}, err
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error { // want `the Widget controls Services that nothing watches, and a finished pass sets no timer`
		return ctrl.SetControllerReference(&widget, service, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Gated) admit(ctx context.Context, widget *api.Widget) (bool, error) {
	if widget.Status.Phase == "Retired" {
		return false, r.Delete(ctx, widget)
	}
	return true, nil
}

func (r *Gated) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

// Once skips its work when that has been done.
type Once struct{ client.Client }

func (r *Once) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase == "Done" {
		return ctrl.Result{}, nil
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error {
		return ctrl.SetControllerReference(&widget, service, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = "Done"
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Once) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}
