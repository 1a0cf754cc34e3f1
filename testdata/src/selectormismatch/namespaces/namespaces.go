// Package namespaces sets selectors for single namespaces, which hold only for the objects in them.
package namespaces

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster

// Pool belongs to no namespace.
type Pool struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}

func (p *Pool) DeepCopyObject() runtime.Object { return new(*p) }

var mine = labels.SelectorFromSet(labels.Set{"team": "widgets"})

func owned() metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: "child", OwnerReferences: []metav1.OwnerReference{{Kind: "Widget"}}}
}

type mixed struct{ client.Client }

func (r *mixed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	_ = r.Create(ctx, &corev1.PersistentVolume{ObjectMeta: owned()})
	_ = r.Create(ctx, &Pool{ObjectMeta: owned()})
	_ = r.Create(ctx, &corev1.Secret{ObjectMeta: owned()}, client.DryRunAll)
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{ObjectMeta: owned()}) // want `creates a Service without the label team`
}

func ByNamespace(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{
		DefaultNamespaces: map[string]cache.Config{"shop": {LabelSelector: mine}},
	}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.PersistentVolume{}).Owns(&Pool{}).Owns(&corev1.Secret{}).Owns(&corev1.Service{}).
		Complete(&mixed{mgr.GetClient()})
}

type volumes struct{ client.Client }

func (r *volumes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Create(ctx, &corev1.PersistentVolume{ObjectMeta: owned()}) // want `selects PersistentVolumes by tier=gold`
}

// WholeCache has a selector that does hold for cluster-scoped kinds.
func WholeCache(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{
		DefaultNamespaces:    map[string]cache.Config{"shop": {LabelSelector: mine}},
		DefaultLabelSelector: labels.SelectorFromSet(labels.Set{"tier": "gold"}),
	}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.PersistentVolume{}).Complete(&volumes{mgr.GetClient()})
}

type settings struct{ client.Client }

func (r *settings) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{ObjectMeta: owned()})
}

// Uneven caches all of its home namespace.
func Uneven(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{
		DefaultNamespaces: map[string]cache.Config{"shop": {LabelSelector: mine}, "home": {}},
	}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.ConfigMap{}).Complete(&settings{mgr.GetClient()})
}
