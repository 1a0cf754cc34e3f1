// Package separate gives raw sources a cache of their own.
package separate

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"example.com/fixtures/src/api"
)

const settings = "widget-settings"

type reconciler struct{ client.Client }

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func toDefault(_ context.Context, config *corev1.ConfigMap) []ctrl.Request {
	if config.Name != settings {
		return nil
	}
	return []ctrl.Request{{NamespacedName: client.ObjectKey{Name: "default"}}}
}

func Picks(mgr ctrl.Manager) error {
	apart, err := cache.New(mgr.GetConfig(), cache.Options{}) // want `unlabeledwatch/separate: this cache holds every ConfigMap in the cluster`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		WatchesRawSource(source.Kind(apart, &corev1.ConfigMap{}, handler.TypedEnqueueRequestsFromMapFunc(toDefault))).
		Complete(&reconciler{mgr.GetClient()})
}

func Owns(mgr ctrl.Manager) error {
	apart, err := cache.New(mgr.GetConfig(), cache.Options{ByObject: map[client.Object]cache.ByObject{
		&corev1.Secret{}: {}, // want `unlabeledwatch/separate: .*every Secret.*label the existing ones first`
	}})
	if err != nil {
		return err
	}
	toOwner := handler.TypedEnqueueRequestForOwner[*corev1.Secret](mgr.GetScheme(), mgr.GetRESTMapper(), &api.Widget{})
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		WatchesRawSource(source.Kind(apart, &corev1.Secret{}, toOwner)).
		Complete(&reconciler{mgr.GetClient()})
}

func Narrowed(mgr ctrl.Manager) error {
	apart, err := cache.New(mgr.GetConfig(), cache.Options{DefaultFieldSelector: fields.OneTermEqualSelector("metadata.name", settings)})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		WatchesRawSource(source.Kind(apart, &corev1.ConfigMap{}, handler.TypedEnqueueRequestsFromMapFunc(toDefault))).
		Complete(&reconciler{mgr.GetClient()})
}

func GivenOptions(mgr ctrl.Manager, options cache.Options) error {
	apart, err := cache.New(mgr.GetConfig(), options)
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		WatchesRawSource(source.Kind(apart, &corev1.ConfigMap{}, handler.TypedEnqueueRequestsFromMapFunc(toDefault))).
		Complete(&reconciler{mgr.GetClient()})
}
