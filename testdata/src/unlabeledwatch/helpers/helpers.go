// Package helpers owns the children that it makes behind an interface or a generic helper.
package helpers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"example.com/fixtures/src/api"
)

type applier interface {
	Apply(ctx context.Context, owner, child client.Object) error
}

type owning struct{ client client.Client }

func (a owning) Apply(ctx context.Context, owner, child client.Object) error {
	child.SetOwnerReferences([]metav1.OwnerReference{{Name: owner.GetName(), UID: owner.GetUID()}})
	return a.client.Patch(ctx, child, client.Apply)
}

func createAll[T client.Object](ctx context.Context, c client.Client, owner client.Object, children ...T) error {
	for _, child := range children {
		if err := controllerutil.SetOwnerReference(owner, child, c.Scheme()); err != nil {
			return err
		}
		if err := c.Create(ctx, child); err != nil {
			return err
		}
	}
	return nil
}

func toOwner(_ context.Context, child client.Object) (requests []ctrl.Request) {
	for _, owner := range child.GetOwnerReferences() {
		requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKey{Name: owner.Name}})
	}
	return requests
}

type reconciler struct {
	client.Client
	applier applier
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := createAll(ctx, r.Client, &w, &corev1.Service{}, &corev1.Service{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.applier.Apply(ctx, &w, &corev1.Secret{})
}

func Run(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `unlabeledwatch/owned: the manager caches every Service` `unlabeledwatch/owned: the manager caches every Secret`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.Service{}, handler.EnqueueRequestsFromMapFunc(toOwner)).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(toOwner)).
		Named("widget").Complete(&reconciler{mgr.GetClient(), owning{mgr.GetClient()}})
}
