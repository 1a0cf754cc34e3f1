// Package omitted narrows some kinds and not others.
package omitted

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"example.com/fixtures/src/api"
)

type reconciler struct{ client.Client }

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func mine() labels.Selector { return labels.SelectorFromSet(labels.Set{"app": "widgets"}) }

func narrowed() cache.Options {
	return cache.Options{ByObject: map[client.Object]cache.ByObject{&corev1.Service{}: {Label: mine()}}}
}

func inNamespace() cache.Options {
	options := narrowed()
	options.DefaultNamespaces = map[string]cache.Config{"widgets": {}}
	return options
}

func withUntyped() cache.Options {
	options, untyped := narrowed(), new(unstructured.Unstructured)
	untyped.SetGroupVersionKind(schema.GroupVersionKind{Version: "v1", Kind: "ConfigMap"})
	options.ByObject[untyped] = cache.ByObject{Label: mine()}
	return options
}

func LeftOut(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: narrowed()}) // want `unlabeledwatch/omitted: .*every Secret in the cluster`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Service{}).Owns(&corev1.Secret{}).Complete(&reconciler{mgr.GetClient()})
}

func LeftOutInNamespace(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: inNamespace()}) // want `unlabeledwatch/omitted: .*every Secret in its namespaces`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Secret{}).Complete(&reconciler{mgr.GetClient()})
}

// ClusterScoped owns a kind that no namespace limits.
func ClusterScoped(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{DefaultNamespaces: map[string]cache.Config{"widgets": {}}}}) // want `unlabeledwatch/scarce: .*every ClusterRole in the cluster`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Secret{}).Owns(&rbacv1.ClusterRole{}).Complete(&reconciler{mgr.GetClient()})
}

func UntypedEntry(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: withUntyped()}) // want `unlabeledwatch/omitted: .*every Secret`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.ConfigMap{}).Owns(&corev1.Secret{}).Complete(&reconciler{mgr.GetClient()})
}

func Mixed(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: narrowed()}) // want `unlabeledwatch/shared: the manager narrows other kinds but caches every Secret`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Secret{}).Watches(&corev1.Secret{}, &handler.EnqueueRequestForObject{}).Complete(&reconciler{mgr.GetClient()})
}

type podReader struct{ client.Client }

func (r *podReader) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, new(corev1.PodList), client.MatchingLabels{"widget": req.Name})
}

func ReadInNamespace(config *rest.Config) error {
	options := inNamespace()
	options.ByObject[&corev1.Pod{}] = cache.ByObject{}
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: options}) // want `unlabeledwatch/omitted: .*every Pod in its namespaces`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&podReader{mgr.GetClient()})
}
