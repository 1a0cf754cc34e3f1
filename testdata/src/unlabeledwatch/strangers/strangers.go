// Package strangers needs objects that others make, beside its own.
package strangers

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"example.com/fixtures/src/api"
)

type reconciler struct{ client.Client }

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	own := metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name + "-child"}
	shared := metav1.ObjectMeta{Namespace: widget.Namespace, Name: "shared"}

	_ = r.Get(ctx, client.ObjectKey{Namespace: "network", Name: "resolver"}, &corev1.Service{})
	_ = r.Create(ctx, &corev1.Service{ObjectMeta: own})

	_ = r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: "shared"}, &corev1.ConfigMap{})
	_ = r.Create(ctx, &corev1.ConfigMap{ObjectMeta: shared})

	former := new(appsv1.Deployment)
	if err := r.Get(ctx, req.NamespacedName, former); err == nil {
		_ = r.Delete(ctx, former)
	}

	secret := &corev1.Secret{ObjectMeta: own}
	_ = controllerutil.SetControllerReference(widget, secret, r.Scheme())
	_ = r.Create(ctx, secret)
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{})
}

func byLabel(_ context.Context, object client.Object) []ctrl.Request {
	return []ctrl.Request{{NamespacedName: client.ObjectKey{Name: object.GetLabels()["widget"]}}}
}

func FixedName(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `unlabeledwatch/owned: .*every ConfigMap` `unlabeledwatch/shared: .*every Service` `unlabeledwatch/unaware: .*every Deployment` `unlabeledwatch/unaware: .*every Pod`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Service{}).Owns(&corev1.ConfigMap{}).Complete(&reconciler{mgr.GetClient()})
}

func OnlyRemoved(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `unlabeledwatch/shared: .*every Deployment` `unlabeledwatch/unaware: .*every ConfigMap` `unlabeledwatch/unaware: .*every Pod` `unlabeledwatch/unaware: .*every Service`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&appsv1.Deployment{}).Complete(&reconciler{mgr.GetClient()})
}

func ByOwnName(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `unlabeledwatch/unaware: .*every ConfigMap` `unlabeledwatch/unaware: .*every Deployment` `unlabeledwatch/unaware: .*every Pod` `unlabeledwatch/unaware: .*every Service`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.Secret{}, &handler.EnqueueRequestForObject{}).Complete(&reconciler{mgr.GetClient()})
}

func SecondWatch(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `unlabeledwatch/unaware: .*every ConfigMap` `unlabeledwatch/unaware: .*every Deployment` `unlabeledwatch/unaware: .*every Service`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Pod{}).Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(byLabel)).Complete(&reconciler{mgr.GetClient()})
}
