// Package silenced has filters for one kind that reach all its watches.
package silenced

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

type Reconciler struct{}

func (*Reconciler) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func isActive(object client.Object) bool {
	widget, ok := object.(*api.Widget)
	return ok && !widget.Spec.Paused
}

var active = predicate.Funcs{
	CreateFunc: func(e event.CreateEvent) bool { return isActive(e.Object) },
	UpdateFunc: func(e event.UpdateEvent) bool { return isActive(e.ObjectNew) },
}

func (r *Reconciler) ByFuncs(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Service{}).
		WithEventFilter(active). // want `deadwatch/silenced: .*drops each creation and update of Services; put it on the watch of Widgets alone`
		Complete(r)
}

func (r *Reconciler) Joined(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.Secret{}, &handler.EnqueueRequestForObject{}).
		WithEventFilter(predicate.And[client.Object](active, predicate.ResourceVersionChangedPredicate{})). // want `deadwatch/silenced: .*of Secrets`
		Complete(r)
}

func (r *Reconciler) Scoped(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(active)).Owns(&corev1.Service{}).Complete(r)
}

// OnlyDeletions of a child are what it asks for.
func (r *Reconciler) OnlyDeletions(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Service{}, builder.WithPredicates(active)).Complete(r)
}
