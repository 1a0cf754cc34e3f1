// Package elsewhere reconciles Nodes, and reports on them in the status of another object.
package elsewhere

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func (r *base) report(ctx context.Context, message string) error {
	gadget := new(api.Gadget)
	gadget.Status.Message = message
	return r.Status().Update(ctx, gadget)
}

type Drains struct{ base }

func (r *Drains) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Drains) Reconcile(ctx context.Context, node *corev1.Node) (ctrl.Result, error) {
	if node.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	machine, err := r.cloud.Describe(ctx, node.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.Size > 0 {
		return ctrl.Result{}, r.report(ctx, "still in use") // want `awaitchange/external`
	}
	controllerutil.RemoveFinalizer(node, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, node)
}

type Joins struct{ base }

func (r *Joins) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Joins) Reconcile(ctx context.Context, node *corev1.Node) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, node.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "running" {
		return ctrl.Result{}, r.report(ctx, "starting") // want `awaitchange/external`
	}
	return ctrl.Result{}, r.Create(ctx, new(corev1.Pod))
}
