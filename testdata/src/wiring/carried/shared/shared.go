// Package shared has controllers that are told by their importer what to watch.
package shared

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Given struct {
	client.Client
	Owned []client.Object
}

// wired: pod Given.Reconcile Pod: for Pod, owns Secret
func (r *Given) SetupWithManager(mgr ctrl.Manager) error {
	b := ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{})
	for _, kind := range r.Owned {
		b.Owns(kind)
	}
	return b.Complete(r)
}

func (r *Given) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Pod{})
}

type Typed struct {
	client.Client
	Kind client.Object
}

// wired: service Typed.Reconcile Service: for Service
// wired: node Typed.Reconcile Node: for Node
func (r *Typed) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(r.Kind).Complete(r)
}

func (r *Typed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Get(ctx, req.NamespacedName, r.Kind.DeepCopyObject().(client.Object)); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.List(ctx, &corev1.SecretList{})
}

// Extended lets an adapter, which only its importer knows, add to its watches.
type Extended struct {
	client.Client
	Adapter interface{ Extend(*ctrl.Builder) }
}

// wired: secret Extended.Reconcile Secret: for Secret, owns ConfigMap
func (r *Extended) SetupWithManager(mgr ctrl.Manager) error {
	b := ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{})
	r.Adapter.Extend(b)
	return b.Complete(r)
}

func (r *Extended) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Secret{})
}
