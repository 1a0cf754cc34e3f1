// Package embedded fills in the functions that a stock predicate embeds.
package embedded

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, &w)
}

func never(event.CreateEvent) bool { return false }

func (r *Reconciler) InLiteral(mgr ctrl.Manager) error {
	relabelled := predicate.LabelChangedPredicate{TypedFuncs: predicate.Funcs{CreateFunc: never}}
	return ctrl.NewControllerManagedBy(mgr).Named("literal").
		For(&api.Widget{}, builder.WithPredicates(relabelled)). // want `drops every create event of Widgets`
		Complete(r)
}

func (r *Reconciler) Assigned(mgr ctrl.Manager) error {
	var changed predicate.ResourceVersionChangedPredicate
	changed.CreateFunc = never
	return ctrl.NewControllerManagedBy(mgr).Named("assigned").For(&api.Widget{}).
		WithEventFilter(changed). // want `drops every create event of Widgets`
		Complete(r)
}

// Shadowed sets a function for updates, which the predicate's own test replaces.
func (r *Reconciler) Shadowed(mgr ctrl.Manager) error {
	var changed predicate.GenerationChangedPredicate
	changed.UpdateFunc = func(event.UpdateEvent) bool { return false }
	return ctrl.NewControllerManagedBy(mgr).Named("shadowed").For(&api.Widget{}).WithEventFilter(changed).Complete(r)
}
