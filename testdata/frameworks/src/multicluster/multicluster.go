// Package multicluster has a controller on multicluster-runtime.
package multicluster

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	mcbuilder "sigs.k8s.io/multicluster-runtime/pkg/builder"
	mchandler "sigs.k8s.io/multicluster-runtime/pkg/handler"
	mcmanager "sigs.k8s.io/multicluster-runtime/pkg/manager"
	mcreconcile "sigs.k8s.io/multicluster-runtime/pkg/reconcile"

	"example.com/frameworks/src/api"
)

type Reconciler struct{ clusters mcmanager.Manager }

// wired: widget Reconciler.Reconcile Widget: for Widget (no status), watches ConfigMap
func Setup(mgr mcmanager.Manager, byName handler.MapFunc) error {
	return mcbuilder.ControllerManagedBy(mgr).
		Watches(&api.Widget{}, mchandler.EnqueueRequestForObject, mcbuilder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&corev1.ConfigMap{}, mchandler.Lift(handler.EnqueueRequestsFromMapFunc(byName)), mcbuilder.WithEngageWithLocalCluster(true)).
		Complete(&Reconciler{mgr})
}

func (r *Reconciler) Reconcile(ctx context.Context, req mcreconcile.Request) (ctrl.Result, error) {
	cluster, err := r.clusters.GetCluster(ctx, req.ClusterName)
	if err != nil {
		return ctrl.Result{}, nil
	}
	c, widget := cluster.GetClient(), &api.Widget{}
	if err := c.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	key := client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}
	if err := c.Get(ctx, key, &corev1.ConfigMap{}); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil
	}
	if err := c.Get(ctx, key, &corev1.Secret{}); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil // want `while the Secret is missing, but nothing watches Secrets`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, c.Delete(ctx, &corev1.Pod{})
}
