// Package appended gathers its predicates in lists.
package appended

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
}

func (r *base) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var server appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &server); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = server.Status.ReadyReplicas > 0
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func wire(mgr ctrl.Manager, filters ...predicate.Predicate) error {
	filters = append(filters, predicate.GenerationChangedPredicate{})
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&appsv1.Deployment{}, builder.WithPredicates(filters...)). // want `deadwatch/generation`
		Complete(reconcile.AsReconciler(mgr.GetClient(), &base{mgr.GetClient()}))
}

func OneMore(mgr ctrl.Manager) error { return wire(mgr) }

func Alternatives(mgr ctrl.Manager) error {
	either := make([]predicate.Predicate, 0, 2)
	either = append(either, predicate.LabelChangedPredicate{})
	either = append(either, predicate.GenerationChangedPredicate{})
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&appsv1.Deployment{}, builder.WithPredicates(predicate.Or(either...))). // want `deadwatch/generation`
		Complete(reconcile.AsReconciler(mgr.GetClient(), &base{mgr.GetClient()}))
}
