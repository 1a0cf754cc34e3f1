// Package plugins waits in controllers that also watch kinds which are chosen at run time.
package plugins

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
	extra client.Object
}

func (r *base) awaitSecret(ctx context.Context, widget *api.Widget) (bool, error) {
	err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &corev1.Secret{})
	return err == nil, client.IgnoreNotFound(err)
}

type Outside struct{ base }

func (r *Outside) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(r.extra, &handler.EnqueueRequestForObject{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Outside) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "running" {
		return ctrl.Result{}, nil // want `awaitchange/external`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

type ByOwner struct{ base }

func (r *ByOwner) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(r.extra).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByOwner) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	isThere, err := r.awaitSecret(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !isThere {
		return ctrl.Result{}, nil // want `awaitchange/object: waits while the Secret is missing`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

// Mapped may be watching Secrets.
type Mapped struct {
	base
	users handler.MapFunc
}

func (r *Mapped) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(r.extra, handler.EnqueueRequestsFromMapFunc(r.users)).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Mapped) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if isThere, err := r.awaitSecret(ctx, widget); err != nil || !isThere {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}
