// Package foreign reads the objects of users through caches that select its own.
package foreign

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
}

var own = labels.SelectorFromSet(labels.Set{"managed-by": "widgets"})

func (r *base) copyOf(ctx context.Context, widget *api.Widget, source client.Object) error {
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, source); err != nil {
		return err
	}
	return r.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: widget.Name, Labels: map[string]string{"managed-by": "widgets"}}})
}

type Secrets struct{ base }

func (r *Secrets) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.copyOf(ctx, widget, &corev1.Secret{})
}

func ByKind() error {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
		&corev1.Secret{}: {Label: own}, // want `selectormismatch/foreign: the manager's cache selects Secrets by managed-by`
	}}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), &Secrets{base{mgr.GetClient()}}))
}

type Settings struct{ base }

func (r *Settings) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.copyOf(ctx, widget, &corev1.ConfigMap{})
}

func ByDefault() error {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Cache: cache.Options{DefaultLabelSelector: own}}) // want `selectormismatch/foreign: the manager's cache selects ConfigMaps`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), &Settings{base{mgr.GetClient()}}))
}

type Live struct{ base }

func (r *Live) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.copyOf(ctx, widget, &corev1.Secret{})
}

func Uncached() error {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Cache:  cache.Options{ByObject: map[client.Object]cache.ByObject{&corev1.Secret{}: {Label: own}}},
		Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}},
	})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), &Live{base{mgr.GetClient()}}))
}
