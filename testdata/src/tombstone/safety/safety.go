// Package safety shows which fixes are safe, unsafe or not offered.
package safety

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

// Watch has a handler that misses tombstones, and a filter that keeps them from another.
func Watch(pods cache.SharedIndexInformer, names map[string]bool) {
	pods.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: func(gone any) {
		delete(names, gone.(*corev1.Pod).Name) // want `fix: safe`
	}})
	pods.AddEventHandler(cache.FilteringResourceEventHandler{
		FilterFunc: func(object any) bool {
			return object.(*corev1.Pod).Namespace == "default" // want `fix: unsafe`
		},
		Handler: cache.ResourceEventHandlerFuncs{DeleteFunc: func(any) { clear(names) }},
	})
}

// Explain has a comment on the branch that tombstones would no longer take.
func Explain(pods cache.SharedIndexInformer, names map[string]bool) {
	pods.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: func(gone any) {
		pod, ok := gone.(*corev1.Pod) // want `fix: unsafe`
		if !ok {
			// The hourly sweep gets these.
			return
		}
		delete(names, pod.Name)
	}})
}
