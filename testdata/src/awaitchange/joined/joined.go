// Package joined holds waits that a switch in the spec can turn off.
package joined

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type ForBackend struct{ client.Client }

func (r *ForBackend) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ForBackend) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var backend appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &backend); err != nil {
		return ctrl.Result{}, err
	}
	if backend.Status.ReadyReplicas == 0 && widget.Spec.Replicas > 0 {
		return ctrl.Result{}, nil // want `awaitchange/object`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type ForMachine struct {
	client.Client
	cloud *cloud.Client
}

func (r *ForMachine) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ForMachine) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "running" && !widget.Spec.Paused {
		return ctrl.Result{}, nil // want `awaitchange/external`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type Owns struct{ client.Client }

func (r *Owns) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&appsv1.Deployment{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Owns) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var backend appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &backend); err != nil {
		return ctrl.Result{}, err
	}
	if backend.Status.ReadyReplicas == 0 && widget.Spec.Replicas > 0 {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}
