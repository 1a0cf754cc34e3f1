// Package predicates wires one imported reconciler in many ways, so each finding is at its wiring.
package predicates

import (
	"slices"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/filteredwakeup/predicates/steps"
)

func widgets(mgr ctrl.Manager, filters ...predicate.Predicate) *builder.Builder {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(filters...))
}

func EventFilter(mgr ctrl.Manager) error {
	return widgets(mgr).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(&steps.Reconciler{}) // want `finalizers`
}

func HandWritten(mgr ctrl.Manager) error {
	return widgets(mgr, steps.SpecChanged()).Complete(&steps.Reconciler{}) // want `finalizers`
}

func NeitherAdmits(mgr ctrl.Manager) error {
	either := predicate.Or(predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{})
	return widgets(mgr, either).Complete(&steps.Reconciler{}) // want `finalizers`
}

func OneOfTwoDrops(mgr ctrl.Manager) error {
	both := predicate.And(predicate.ResourceVersionChangedPredicate{}, steps.SpecChanged())
	return widgets(mgr, both).Complete(&steps.Reconciler{}) // want `finalizers`
}

type noUpdates struct{ predicate.Funcs }

func (noUpdates) Update(event.UpdateEvent) bool { return false }

func OwnType(mgr ctrl.Manager) error {
	return widgets(mgr, noUpdates{}).Complete(&steps.Reconciler{}) // want `finalizers`
}

func Bare(mgr ctrl.Manager) error {
	made, err := controller.New("bare", mgr, controller.Options{Reconciler: &steps.Reconciler{}}) // want `finalizers`
	if err != nil {
		return err
	}
	return made.Watch(source.Kind(mgr.GetCache(), &api.Widget{}, &handler.TypedEnqueueRequestForObject[*api.Widget]{},
		predicate.TypedGenerationChangedPredicate[*api.Widget]{}))
}

func Unfiltered(mgr ctrl.Manager) error { return widgets(mgr).Complete(&steps.Reconciler{}) }

func OneOfTwoAdmits(mgr ctrl.Manager) error {
	finalizersChanged := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return !slices.Equal(e.ObjectOld.GetFinalizers(), e.ObjectNew.GetFinalizers())
	}}
	return widgets(mgr, predicate.Or(steps.SpecChanged(), finalizersChanged)).Complete(&steps.Reconciler{})
}

func TestsOneObject(mgr ctrl.Manager) error {
	ours := predicate.NewPredicateFuncs(func(object client.Object) bool { return object.GetLabels()["shard"] == "a" })
	return widgets(mgr, ours).Complete(&steps.Reconciler{})
}

func FiltersAnotherKind(mgr ctrl.Manager) error {
	return widgets(mgr).Owns(&api.Gadget{}, builder.WithPredicates(steps.SpecChanged())).Complete(&steps.Reconciler{})
}

func SecondWatch(mgr ctrl.Manager) error {
	return widgets(mgr, steps.SpecChanged()).Watches(&api.Widget{}, &handler.EnqueueRequestForObject{}).Complete(&steps.Reconciler{})
}

func Unknown(mgr ctrl.Manager, filter predicate.Predicate) error {
	return widgets(mgr, filter).Complete(&steps.Reconciler{})
}
