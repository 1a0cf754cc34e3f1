// Package options gives one controller managers with different options.
package options

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/unlabeledwatch/owner"
)

var mine = labels.SelectorFromSet(labels.Set{"app": "widgets"})

func Defaults(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `the manager caches every ConfigMap in the cluster, although owner.Reconciler watches`
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func OtherKindSelected(config *rest.Config) error {
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&corev1.Secret{}: {Label: mine},
	}
	mgr, err := ctrl.NewManager(config, options) // want `the manager caches every ConfigMap in the cluster, although owner.Reconciler watches`
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func EmptyEntry(config *rest.Config) error {
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&corev1.ConfigMap{}: {}, // want `the manager caches every ConfigMap in the cluster, although owner.Reconciler watches`
	}
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func OptedOut(config *rest.Config) error {
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&corev1.ConfigMap{}: {Label: labels.Everything()}, // want `the manager caches every ConfigMap in the cluster, although owner.Reconciler watches`
	}
	options.Cache.DefaultLabelSelector = mine
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func OptionalNamespace(config *rest.Config, namespace string) error {
	options := ctrl.Options{}
	if namespace != "" {
		options.Cache.DefaultNamespaces = map[string]cache.Config{namespace: {}}
	}
	mgr, err := ctrl.NewManager(config, options) // want `every ConfigMap in the cluster or the configured namespaces`
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func OptionalNamespacesFromHelper(config *rest.Config, namespace string) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{DefaultNamespaces: split(namespace)}}) // want `every ConfigMap in the cluster or the configured namespaces`
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func split(list string) map[string]cache.Config {
	if list == "" {
		return nil
	}
	namespaces := map[string]cache.Config{}
	for _, name := range strings.Split(list, ",") {
		namespaces[name] = cache.Config{}
	}
	return namespaces
}

func AllNamespacesByName(config *rest.Config) error {
	options := ctrl.Options{}
	options.Cache.DefaultNamespaces = map[string]cache.Config{cache.AllNamespaces: {}}
	mgr, err := ctrl.NewManager(config, options) // want `the manager caches every ConfigMap in the cluster, although owner.Reconciler watches`
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func OwnCacheWithoutSelector(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{NewCache: plain}) // want `the manager caches every ConfigMap in the cluster, although owner.Reconciler watches`
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func plain(config *rest.Config, options cache.Options) (cache.Cache, error) {
	return cache.New(config, options)
}

func OwnCacheWithSelector(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{NewCache: narrow})
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func narrow(config *rest.Config, options cache.Options) (cache.Cache, error) {
	options.DefaultLabelSelector = mine
	return cache.New(config, options)
}

func LibraryCache(config *rest.Config, build cache.NewCacheFunc) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{NewCache: build})
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func ByLabel(config *rest.Config) error {
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&corev1.ConfigMap{}: {Label: mine},
	}
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func ByField(config *rest.Config) error {
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&corev1.ConfigMap{}: {Field: fields.OneTermEqualSelector("metadata.name", "widgets")},
	}
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func ByKindNamespace(config *rest.Config) error {
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&corev1.ConfigMap{}: {Namespaces: map[string]cache.Config{"widgets": {}}},
	}
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func ByDefault(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{DefaultLabelSelector: mine}})
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func InLoop(config *rest.Config) error {
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{}
	for _, object := range []client.Object{&corev1.Secret{}, &corev1.ConfigMap{}} {
		options.Cache.ByObject[object] = cache.ByObject{Label: mine}
	}
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func BehindFlag(config *rest.Config, enforce bool) error {
	options := ctrl.Options{}
	if enforce {
		options.Cache.DefaultLabelSelector = mine
	}
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func NamespacedEitherWay(config *rest.Config, namespace string) error {
	options := ctrl.Options{}
	if namespace != "" {
		options.Cache.DefaultNamespaces = map[string]cache.Config{namespace: {}}
	} else {
		options.Cache.DefaultNamespaces = map[string]cache.Config{"default": {}}
	}
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func Given(config *rest.Config, options ctrl.Options) error {
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return (&owner.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
}

func NoController(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	return mgr.Start(context.Background())
}
