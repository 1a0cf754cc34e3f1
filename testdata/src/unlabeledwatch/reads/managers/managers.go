// Package managers decides which reads start an informer.
package managers

import (
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/unlabeledwatch/reads/lister"
)

var mine = labels.SelectorFromSet(labels.Set{"app": "widgets"})

func Overlooked(config *rest.Config) error {
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&batchv1.Job{}: {Label: mine},
	}
	mgr, err := ctrl.NewManager(config, options) // want `no selector for Pods, so a cached List in lister.Reconciler starts an informer on every Pod`
	if err != nil {
		return err
	}
	return (&lister.Reconciler{Client: mgr.GetClient(), Reader: mgr.GetAPIReader()}).SetupWithManager(mgr)
}

func BothCached(config *rest.Config) error {
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&batchv1.Job{}: {Label: mine},
	}
	mgr, err := ctrl.NewManager(config, options) // want `every Pod` `a cached Get .* every Secret`
	if err != nil {
		return err
	}
	return (&lister.Reconciler{Client: mgr.GetClient(), Reader: mgr.GetClient()}).SetupWithManager(mgr)
}

func Selected(config *rest.Config) error {
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&batchv1.Job{}: {Label: mine},
		&corev1.Pod{}:  {Label: mine},
	}
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return (&lister.Reconciler{Client: mgr.GetClient(), Reader: mgr.GetAPIReader()}).SetupWithManager(mgr)
}

func Listed(config *rest.Config) error {
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&batchv1.Job{}: {Label: mine},
		&corev1.Pod{}:  {},
	}
	mgr, err := ctrl.NewManager(config, options) // want `unlabeledwatch/omitted: .*starts an informer on every Pod`
	if err != nil {
		return err
	}
	return (&lister.Reconciler{Client: mgr.GetClient(), Reader: mgr.GetAPIReader()}).SetupWithManager(mgr)
}

func Uncached(config *rest.Config) error {
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&batchv1.Job{}: {Label: mine},
	}
	options.Client.Cache = &client.CacheOptions{DisableFor: []client.Object{&corev1.Pod{}}}
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return (&lister.Reconciler{Client: mgr.GetClient(), Reader: mgr.GetAPIReader()}).SetupWithManager(mgr)
}

func Sharded(config *rest.Config, shard string) error {
	selector, err := labels.Parse(shard)
	if err != nil {
		return err
	}
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&batchv1.Job{}: {Label: selector},
	}
	mgr, err := ctrl.NewManager(config, options) // want `unlabeledwatch/unaware: .*every Pod`
	if err != nil {
		return err
	}
	return (&lister.Reconciler{Client: mgr.GetClient(), Reader: mgr.GetAPIReader()}).SetupWithManager(mgr)
}

func NothingNarrowed(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `unlabeledwatch/unaware: .*every Pod`
	if err != nil {
		return err
	}
	return (&lister.Reconciler{Client: mgr.GetClient(), Reader: mgr.GetAPIReader()}).SetupWithManager(mgr)
}
