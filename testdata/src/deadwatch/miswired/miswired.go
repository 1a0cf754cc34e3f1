// Package miswired gives watches predicates that let nothing of use through.
package miswired

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

var secretChanged = predicate.Funcs{
	CreateFunc: func(event.CreateEvent) bool { return false },
	DeleteFunc: func(event.DeleteEvent) bool { return false },
	UpdateFunc: func(e event.UpdateEvent) bool {
		secret, ok := e.ObjectNew.(*corev1.Secret)
		return ok && len(secret.Data) > 0
	},
}

func isOpaque(object client.Object) bool {
	secret, ok := object.(*corev1.Secret)
	return ok && secret.Type == corev1.SecretTypeOpaque
}

type Mistyped struct{}

func (r *Mistyped) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func (r *Mistyped) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Secret{}, builder.WithPredicates(secretChanged)).
		Owns(&corev1.ConfigMap{}, builder.WithPredicates(secretChanged)).                       // want `deadwatch/mistyped: this watch is on ConfigMaps, but its predicate goes on only with Secrets`
		Owns(&corev1.Service{}, builder.WithPredicates(predicate.NewPredicateFuncs(isOpaque))). // want `deadwatch/mistyped: this watch is on Services`
		Complete(r)
}

func isOwnedBy(owners []metav1.OwnerReference, kind string) bool {
	for _, owner := range owners {
		if owner.Kind == kind {
			return true
		}
	}
	return false
}

// ownedBefore lacks a negation, and so passes only the update that takes the owner away.
var ownedBefore = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	if !isOwnedBy(e.ObjectOld.GetOwnerReferences(), "Widget") || isOwnedBy(e.ObjectNew.GetOwnerReferences(), "Widget") {
		return false
	}
	return true
}}

func (r *base) scaleLikeServers(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var servers appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &servers); err != nil {
		return ctrl.Result{}, err
	}
	proxies := &appsv1.StatefulSet{}
	if servers.Status.Replicas > 3 {
		proxies.Spec.Replicas = &widget.Spec.Replicas
	}
	return ctrl.Result{}, r.Update(ctx, proxies)
}

type Reads struct{ base }

func (r *Reads) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return r.scaleLikeServers(ctx, widget)
}

func (r *Reads) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&appsv1.Deployment{}, builder.WithPredicates(ownedBefore)). // want `deadwatch/idle: the predicate passes no change to the spec or the status of Deployments`
		Owns(&corev1.Pod{}, builder.WithPredicates(ownedBefore)).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}
