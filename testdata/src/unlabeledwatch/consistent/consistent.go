// Package consistent has clients that read their own writes, for which a write needs an informer.
package consistent

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

func options(consistent bool) ctrl.Options {
	return ctrl.Options{
		Client: client.Options{Cache: &client.CacheOptions{EnableReadYourWritesConsistency: &consistent, DisableFor: []client.Object{&corev1.Pod{}}}},
		Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
			&corev1.Service{}: {Label: labels.SelectorFromSet(labels.Set{"app": "widget"})},
		}},
	}
}

// deletes writes a kind that it reads live, which makes no difference.
type deletes struct{ client.Client }

func (r *deletes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Delete(ctx, &corev1.Pod{})
}

func Deletes(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, options(true)) // want `so the Delete in deletes starts an informer on every Pod`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&deletes{mgr.GetClient()})
}

type applies struct{ client.Client }

func (r *applies) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Apply(ctx, corev1ac.Secret(w.Name, w.Namespace), client.FieldOwner("widget"))
}

func Applies(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, options(true)) // want `so the Apply in applies starts an informer on every Secret`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&applies{mgr.GetClient()})
}

type optsOut struct{ client.Client }

func (r *optsOut) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	_ = r.Create(ctx, &corev1.Service{})
	return ctrl.Result{}, r.Create(ctx, &corev1.Secret{}, client.DisableReadYourWritesConsistency)
}

func OptsOut(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, options(true))
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&optsOut{mgr.GetClient()})
}

type plain struct{ client.Client }

func (r *plain) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Secret{})
}

func Plain(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, options(false))
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&plain{mgr.GetClient()})
}
