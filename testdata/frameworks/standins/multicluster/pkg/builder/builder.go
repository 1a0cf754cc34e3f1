package builder

import (
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"sigs.k8s.io/multicluster-runtime/pkg/handler"
	"sigs.k8s.io/multicluster-runtime/pkg/manager"
	mcreconcile "sigs.k8s.io/multicluster-runtime/pkg/reconcile"
)

type (
	TypedBuilder[R comparable] struct{}
	Option                     any
	Predicates                 struct{}
	EngageOptions              struct{}
)

func ControllerManagedBy(manager.Manager) *TypedBuilder[mcreconcile.Request] { return nil }
func WithPredicates(...predicate.Predicate) Predicates                       { return Predicates{} }
func WithEngageWithLocalCluster(bool) EngageOptions                          { return EngageOptions{} }

func (b *TypedBuilder[R]) Watches(client.Object, handler.EventHandlerFunc, ...Option) *TypedBuilder[R] {
	return b
}
func (b *TypedBuilder[R]) Complete(reconcile.TypedReconciler[R]) error { return nil }
