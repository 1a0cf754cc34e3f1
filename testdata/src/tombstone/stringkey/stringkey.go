// Package stringkey has a helper that takes a key as well as an object.
package stringkey

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

func keyOf(obj any) (string, error) {
	if key, ok := obj.(string); ok {
		return key, nil
	}
	return cache.MetaNamespaceKeyFunc(obj) // want `the delete handler calls MetaNamespaceKeyFunc`
}

func Watch(informer cache.SharedInformer, keys, nodes map[string]bool) {
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		DeleteFunc: func(obj any) {
			if key, err := keyOf(obj); err == nil {
				delete(keys, key)
			}
			if pod, ok := obj.(*corev1.Pod); ok {
				delete(nodes, pod.Spec.NodeName)
			}
		},
	})
}
