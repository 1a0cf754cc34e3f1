// Package variables calls a key function through a variable.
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

func (c *Controller) Inline(informer cache.SharedInformer) {
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		if key, err := keyFunc(obj); err == nil { // want `the delete handler calls .* so that deletion is lost`
			c.queue.Add(key)
		}
	}})
}

func (c *Controller) Shared(informer cache.SharedInformer) {
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: c.enqueue, DeleteFunc: c.enqueue})
}

func (c *Controller) enqueue(obj any) {
	key, err := keyFunc(obj) // want `the delete handler calls .* so that deletion is lost`
	if err != nil {
		return
	}
	c.queue.Add(key)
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
