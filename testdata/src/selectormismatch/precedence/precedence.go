// Package precedence sets one selector for a kind and another for its namespace.
package precedence

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

var mine = labels.SelectorFromSet(labels.Set{"app": "widget"})

func namespaces() map[string]cache.Config {
	return map[string]cache.Config{"shop": {LabelSelector: labels.SelectorFromSet(labels.Set{"team": "shop"})}}
}

type byKind struct{ client.Client }

func (r *byKind) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "widget"}}}); err != nil { // want `selects Secrets by team=shop`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Secret{})
}

func ByKind(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{
		DefaultNamespaces: namespaces(),
		ByObject:          map[client.Object]cache.ByObject{&corev1.Secret{}: {Label: mine}},
	}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&byKind{mgr.GetClient()})
}

type bare struct{ client.Client }

func (r *bare) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Create(ctx, &corev1.Secret{}); err != nil { // want `selects Secrets by team=shop`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Secret{})
}

func Bare(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{
		DefaultNamespaces: namespaces(),
		ByObject:          map[client.Object]cache.ByObject{&corev1.Secret{}: {}},
	}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&bare{mgr.GetClient()})
}

type byNamespace struct{ client.Client }

func (r *byNamespace) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"team": "shop"}}}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Secret{})
}

func ByNamespace(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{
		DefaultNamespaces: namespaces(),
		ByObject:          map[client.Object]cache.ByObject{&corev1.Secret{}: {Label: mine}},
	}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&byNamespace{mgr.GetClient()})
}

// listed names its namespaces, so its own selector comes first.
type listed struct{ client.Client }

func (r *listed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"team": "shop"}}}); err != nil { // want `selects Secrets by app=widget`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Secret{})
}

func Listed(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{
		DefaultNamespaces: namespaces(),
		ByObject:          map[client.Object]cache.ByObject{&corev1.Secret{}: {Label: mine, Namespaces: map[string]cache.Config{"shop": {}}}},
	}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&listed{mgr.GetClient()})
}
