package fix

import (
	corev1 "k8s.io/api/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type Controller struct {
	queue workqueue.TypedRateLimitingInterface[string]
}

func (c *Controller) Watch(pods toolscache.SharedIndexInformer) {
	pods.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: c.deleted})
	pods.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		DeleteFunc: func(obj any) { c.queue.Add(obj.(*corev1.Pod).Name) }, // want `so it panics`
	})
	pods.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		if key, err := toolscache.MetaNamespaceKeyFunc(obj); err == nil { // want `deletion is lost`
			c.queue.Add(key)
		}
	}})
}
