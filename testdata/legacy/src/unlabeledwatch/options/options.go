// Package options limits a cache with the options of controller-runtime 0.15.
package options

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type reconciler struct{ client.Client }

func (r *reconciler) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{})
}

func run(config *rest.Config, options ctrl.Options) (ctrl.Manager, error) {
	return ctrl.NewManager(config, options) // want `caches every ConfigMap in the cluster or the configured namespaces` `unlabeledwatch/unaware: .*every Pod`
}

func wire(mgr ctrl.Manager, err error) error {
	if err != nil {
		return err
	}
	// wired: node reconciler.Reconcile Node: for Node, owns ConfigMap
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}).Owns(&corev1.ConfigMap{}).Complete(&reconciler{mgr.GetClient()})
}

func OptionalNamespaces(config *rest.Config, namespace string) error {
	var options ctrl.Options
	if namespace != "" {
		options.Cache.Namespaces = []string{namespace}
	}
	return wire(run(config, options))
}

func Namespaces(config *rest.Config) error {
	return wire(ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{Namespaces: []string{"a", "b"}}}))
}

func Namespace(config *rest.Config) error {
	return wire(ctrl.NewManager(config, ctrl.Options{Namespace: "widgets"}))
}

func Builder(config *rest.Config) error {
	return wire(ctrl.NewManager(config, ctrl.Options{NewCache: cache.MultiNamespacedCacheBuilder([]string{"a", "b"})}))
}

func selected() cache.Options {
	mine := labels.SelectorFromSet(labels.Set{"app": "widgets"})
	return cache.Options{ByObject: map[client.Object]cache.ByObject{&corev1.ConfigMap{}: {Label: mine}}}
}

func CachedRead(config *rest.Config) error {
	return wire(ctrl.NewManager(config, ctrl.Options{Cache: selected()})) // want `starts an informer on every Pod`
}

func UncachedRead(config *rest.Config) error {
	return wire(ctrl.NewManager(config, ctrl.Options{Cache: selected(), ClientDisableCacheFor: []client.Object{&corev1.Pod{}}}))
}

func OptionalNamespace(config *rest.Config, mode, namespace string) error {
	var options ctrl.Options
	if mode == "single" {
		options.Namespace = namespace
	}
	return wire(ctrl.NewManager(config, options)) // want `caches every ConfigMap in the cluster or the configured namespaces` `unlabeledwatch/unaware: .*every Pod`
}

func OneWayOrAnother(config *rest.Config, mode, namespace string) error {
	var options ctrl.Options
	if mode == "single" {
		options.Namespace = namespace
	} else {
		options.Cache.Namespaces = []string{namespace, "system"}
	}
	return wire(ctrl.NewManager(config, options))
}
