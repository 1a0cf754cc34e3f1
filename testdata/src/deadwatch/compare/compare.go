// Package compare compares the objects of an update.
package compare

import (
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

var Typed = predicate.TypedFuncs[*api.Gadget]{
	UpdateFunc: func(e event.TypedUpdateEvent[*api.Gadget]) bool {
		before, after := e.ObjectOld.Status, e.ObjectOld.Status
		return !reflect.DeepEqual(before, after) // want `compares the update's old object with itself`
	},
}

type PhaseChanged struct{ predicate.Funcs }

func (PhaseChanged) Update(e event.UpdateEvent) bool {
	if e.ObjectOld == nil || e.ObjectNew == nil {
		return false
	}
	return differ(e.ObjectNew.(*api.Widget), e.ObjectNew.(*api.Widget)) // want `new object with itself.*take one side from the old object`
}

func differ(a, b *api.Widget) bool { return a.Status.Phase != b.Status.Phase }

func Right(e event.UpdateEvent) bool {
	return differ(e.ObjectOld.(*api.Widget), e.ObjectNew.(*api.Widget))
}

// Behind compares two fields of one object.
func Behind(e event.TypedUpdateEvent[*api.Widget]) bool {
	return e.ObjectNew.Generation != e.ObjectNew.Status.ObservedGeneration
}

// Repeats compares two members of a list.
func Repeats(e event.TypedUpdateEvent[*api.Widget]) bool {
	finalizers := e.ObjectNew.Finalizers
	return len(finalizers) > 1 && finalizers[0] == finalizers[1]
}

// Searches looks in a list for one of its members.
func Searches(e event.TypedUpdateEvent[*corev1.Pod]) bool {
	containers := e.ObjectNew.Spec.Containers
	return slices.ContainsFunc(containers, func(c corev1.Container) bool { return c.Name == containers[0].Name })
}

func Handle(pods coreinformers.PodInformer, queue workqueue.TypedInterface[string]) error {
	_, err := pods.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		UpdateFunc: func(oldObj, newObj any) {
			before, after := oldObj.(*corev1.Pod), oldObj.(*corev1.Pod)
			if before.ResourceVersion != after.ResourceVersion { // want `old object with itself`
				queue.Add(after.Name)
			}
		},
	})
	return err
}
