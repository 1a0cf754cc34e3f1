package handlers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

type Index struct{ pods map[string]*corev1.Pod }

func (i *Index) Watch(pods cache.SharedIndexInformer) {
	_ = pods.SetTransform(func(obj any) (any, error) {
		obj.(*corev1.Pod).ManagedFields = nil
		return obj, nil
	})
	pods.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    i.add,
		DeleteFunc: func(obj any) { i.add(obj) },
		UpdateFunc: func(_, updated any) {
			pod := updated.(*corev1.Pod).DeepCopy()
			pod.Spec.NodeName = ""
			i.pods[pod.Name] = pod
		},
	})
}

func (i *Index) add(obj any) {
	pod := obj.(*corev1.Pod)
	pod.Spec.NodeName = "" // want `changes Spec.NodeName of the Pod that the handler was given`
	i.pods[pod.Name] = pod
}

type Reconciler struct{}

func (r *Reconciler) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func (r *Reconciler) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).
		Watches(&api.Gadget{}, handler.EnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) []ctrl.Request {
			object.SetNamespace("default") // want `SetNamespace changes Namespace of the Gadget`
			return []ctrl.Request{{NamespacedName: client.ObjectKeyFromObject(object)}}
		})).
		WithEventFilter(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
			e.ObjectNew = e.ObjectNew.DeepCopyObject().(client.Object)
			e.ObjectNew.SetResourceVersion("")
			e.ObjectOld.SetResourceVersion("") // want `SetResourceVersion changes ResourceVersion of the Widget`
			return e.ObjectOld != e.ObjectNew
		}}).
		Complete(r)
}
