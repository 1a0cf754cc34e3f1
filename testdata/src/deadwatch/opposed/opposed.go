// Package opposed puts a generation test beside a predicate that wants other updates.
package opposed

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

type base struct{}

func (base) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) { return ctrl.Result{}, nil }

var phaseChanged = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	return e.ObjectOld.(*api.Gadget).Status.Phase != e.ObjectNew.(*api.Gadget).Status.Phase
}}

type Shared struct{ base }

func (r *Shared) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}, builder.WithPredicates(phaseChanged)).
		WithEventFilter(predicate.GenerationChangedPredicate{}). // want `deadwatch/opposed: .*the status of Gadgets`
		Complete(r)
}

type Listed struct{ base }

func (r *Listed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{})). // want `deadwatch/opposed: .*the annotations of Widgets`
		Complete(r)
}

type Joined struct{ base }

func (r *Joined) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}, builder.WithPredicates(predicate.Or(predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{}))).
		Complete(r)
}

// Narrowed picks objects, whatever has changed in them.
type Narrowed struct{ base }

func (r *Narrowed) Setup(mgr ctrl.Manager) error {
	isRunning := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool { return e.ObjectNew.(*api.Widget).Status.Phase == api.Running }}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{}, isRunning)).Complete(r)
}
