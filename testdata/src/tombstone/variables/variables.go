// Package variables calls a key function through a variable, in handlers that cope with a tombstone.
package variables

import (
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

var (
	keyFunc         = cache.MetaNamespaceKeyFunc
	deletionKeyFunc = cache.DeletionHandlingMetaNamespaceKeyFunc
)

type Controller struct {
	queue workqueue.TypedInterface[string]
}

func (c *Controller) HandlesDeletion(informer cache.SharedInformer) {
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		if key, err := deletionKeyFunc(obj); err == nil {
			c.queue.Add(key)
		}
	}})
}

func (c *Controller) Unwraps(informer cache.SharedInformer) {
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		if last, ok := obj.(cache.DeletedFinalStateUnknown); ok {
			obj = last.Obj
		}
		if key, err := keyFunc(obj); err == nil {
			c.queue.Add(key)
		}
	}})
}
