// Package creates drops create events.
package creates

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

var noCreates = predicate.Funcs{CreateFunc: func(event.CreateEvent) bool { return false }}

type Restarted struct{ client.Client }

func (r *Restarted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Restarted) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}, builder.WithPredicates(noCreates)). // want `drops every create event of Widgets`
		Complete(r)
}

// Secondary drops only the creates that it made itself.
type Secondary struct{ client.Client }

func (r *Secondary) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Secondary) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Owns(&api.Gadget{}, builder.WithPredicates(noCreates)).
		Complete(r)
}

// ByChild is started by its children after a restart.
type ByChild struct{ client.Client }

func (r *ByChild) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *ByChild) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}, builder.WithPredicates(noCreates)).
		Owns(&api.Gadget{}).
		Complete(r)
}

// OnlyDeletes wants nothing but deletions.
type OnlyDeletes struct{ client.Client }

func (r *OnlyDeletes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *OnlyDeletes) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}, builder.WithPredicates(noCreates, predicate.Funcs{UpdateFunc: func(event.UpdateEvent) bool { return false }})).
		Complete(r)
}
