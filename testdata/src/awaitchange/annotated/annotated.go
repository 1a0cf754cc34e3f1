// Package annotated notes the outcome of an external operation in annotations, on a kind whose status is another's.
package annotated

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/cloud"
)

type Marked struct {
	client.Client
	cloud *cloud.Client
}

func (r *Marked) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Marked) Reconcile(ctx context.Context, node *corev1.Node) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, node.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State == "Pending" {
		return ctrl.Result{}, nil // want `on the state that Describe reports`
	}
	node.Annotations["example.com/upgrade"] = "done"
	return ctrl.Result{}, r.Update(ctx, node)
}

type Replaced struct {
	client.Client
	cloud *cloud.Client
}

func (r *Replaced) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Service{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Replaced) Reconcile(ctx context.Context, service *corev1.Service) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, service.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "Running" {
		return ctrl.Result{}, nil // want `on the state that Describe reports`
	}
	return ctrl.Result{}, r.note(ctx, service, machine.ID)
}

func (r *Replaced) note(ctx context.Context, service *corev1.Service, id string) error {
	service.SetAnnotations(map[string]string{"example.com/machine": id})
	return r.Update(ctx, service)
}

type Polled struct {
	client.Client
	cloud *cloud.Client
}

func (r *Polled) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Polled) Reconcile(ctx context.Context, node *corev1.Node) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, node.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State == "Pending" {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	node.Annotations["example.com/upgrade"] = "done"
	return ctrl.Result{}, r.Update(ctx, node)
}
