// Package forgets has handlers that reset a key's back-off, which is no work that a deletion needs.
package forgets

import (
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

func OnlyForgets(informer toolscache.SharedInformer, queue workqueue.TypedRateLimitingInterface[string]) {
	informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(object any) {
		if key, err := toolscache.MetaNamespaceKeyFunc(object); err == nil {
			queue.Forget(key)
		}
	}})
}

func AddsToo(informer toolscache.SharedInformer, queue workqueue.TypedRateLimitingInterface[string]) {
	informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(object any) {
		key, err := toolscache.MetaNamespaceKeyFunc(object) // want `tombstone/lost`
		if err != nil {
			return
		}
		queue.Forget(key)
		queue.Add(key)
	}})
}
