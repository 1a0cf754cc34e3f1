// Package rewrapped has handlers that find the tombstone, and forget to open it.
package rewrapped

import (
	"log"

	corev1 "k8s.io/api/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

func Reassigns(informer toolscache.SharedInformer, queue workqueue.TypedInterface[string]) {
	informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(object any) {
		if missed, ok := object.(toolscache.DeletedFinalStateUnknown); ok {
			object = missed
		}
		if pod, ok := object.(*corev1.Pod); ok { // want `so that deletion is lost`
			queue.Add(pod.Name)
		}
	}})
}

func nameOf(object any) string {
	return object.(*corev1.Pod).Name // want `so it panics`
}

func HandsOn(informer toolscache.SharedInformer, queue workqueue.TypedInterface[string]) {
	informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(object any) {
		switch object := object.(type) {
		case *corev1.Pod:
			queue.Add(object.Name)
		case toolscache.DeletedFinalStateUnknown:
			queue.Add(nameOf(object))
		}
	}})
}

func LogsAndSkips(informer toolscache.SharedInformer, queue workqueue.TypedInterface[string]) {
	informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(object any) {
		if missed, ok := object.(toolscache.DeletedFinalStateUnknown); ok {
			log.Print(missed)
			return
		}
		queue.Add(object.(*corev1.Pod).Name)
	}})
}
