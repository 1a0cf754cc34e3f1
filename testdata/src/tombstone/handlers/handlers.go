package handlers

import (
	"fmt"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"example.com/fixtures/src/tombstone/keys"
)

type event struct{ deleted any }

type Controller struct {
	queue   workqueue.TypedRateLimitingInterface[string]
	events  workqueue.TypedRateLimitingInterface[*event]
	objects workqueue.TypedRateLimitingInterface[any]
	seen    map[string]bool
}

func (c *Controller) Watch(pods cache.SharedIndexInformer, outside func(any)) {
	on := func(deleted func(any)) { pods.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: deleted}) }
	on(c.asserts)
	on(c.givesUp)
	on(c.ignoresOK)
	on(c.switches)
	on(c.wantsPointer)
	on(c.plainKey)
	on(c.keyOfWrapper)
	on(c.accesses)
	on(c.throughPackage)
	on(c.queuesInField)
	on(c.queuesBare)

	on(c.unwraps)
	on(c.reassigns)
	on(c.usesHelper)
	on(c.awareKey)
	on(c.resyncsAll)
	on(c.onlyLogs)
	on(func(obj any) { outside(obj) })
	pods.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(obj any) { c.queue.Add(obj.(*corev1.Pod).Name) }})
	pods.AddEventHandler(&index{})

	pods.AddEventHandler(cache.FilteringResourceEventHandler{
		FilterFunc: func(obj any) bool {
			pod, ok := obj.(*corev1.Pod) // want `the handler's filter expects a \*Pod, .* so that deletion is lost`
			return ok && pod.Spec.NodeName != ""
		},
		Handler: cache.ResourceEventHandlerFuncs{DeleteFunc: c.unwraps},
	})
	pods.AddEventHandler(cache.FilteringResourceEventHandler{
		FilterFunc: func(obj any) bool { _, ok := obj.(*corev1.Pod); return ok },
		Handler:    cache.ResourceEventHandlerFuncs{AddFunc: c.unwraps},
	})
}

func (c *Controller) asserts(obj any) {
	c.queue.Add(obj.(*corev1.Pod).Name) // want `the delete handler expects a \*Pod, .* so it panics; unwrap it first`
}

func (c *Controller) givesUp(obj any) {
	pod, ok := obj.(*corev1.Pod) // want `so that deletion is lost`
	if !ok {
		log.Print(fmt.Sprintf("unexpected %T", obj))
		return
	}
	delete(c.seen, pod.Name)
}

func (c *Controller) ignoresOK(obj any) {
	pod, _ := obj.(*corev1.Pod) // want `so it panics`
	c.queue.Add(pod.Name)
}

func (c *Controller) switches(obj any) {
	switch object := obj.(type) {
	case *corev1.Pod: // want `so that deletion is lost`
		c.queue.Add(object.Name)
	case *corev1.Node:
		c.queue.Add(object.Name)
	}
}

func (c *Controller) wantsPointer(obj any) {
	pod, ok := obj.(*corev1.Pod)
	if !ok {
		tombstone, ok := obj.(*cache.DeletedFinalStateUnknown) // want `tests for a pointer to a tombstone`
		if !ok {
			return
		}
		pod = tombstone.Obj.(*corev1.Pod)
	}
	c.queue.Add(pod.Name)
}

func (c *Controller) plainKey(obj any) {
	if key, err := cache.MetaNamespaceKeyFunc(obj); err == nil { // want `call DeletionHandlingMetaNamespaceKeyFunc`
		c.queue.Add(key)
	}
}

func (c *Controller) keyOfWrapper(obj any) {
	if podOf(obj) == nil {
		return
	}
	key, _ := cache.MetaNamespaceKeyFunc(obj) // want `calls MetaNamespaceKeyFunc`
	delete(c.seen, key)
}

func (c *Controller) accesses(obj any) {
	object, err := meta.Accessor(obj) // want `calls Accessor`
	if err != nil {
		return
	}
	c.queue.Add(object.GetName())
}

func (c *Controller) throughPackage(obj any) {
	c.queue.Add(keys.Name(obj)) // want `expects the type Object, .* so it panics`
}

func (c *Controller) queuesInField(obj any) {
	c.events.Add(&event{deleted: obj}) // want `passes its argument on to NextEvent, which expects a \*Pod`
}

func (c *Controller) NextEvent() bool {
	e, shutdown := c.events.Get()
	if shutdown {
		return false
	}
	defer c.events.Done(e)
	if pod, ok := e.deleted.(*corev1.Pod); ok {
		delete(c.seen, pod.Name)
	}
	return true
}

func (c *Controller) queuesBare(obj any) {
	c.objects.Add(obj) // want `passes its argument on to NextObject, which expects a \*Pod, .* so it panics`
}

func (c *Controller) NextObject() bool {
	obj, shutdown := c.objects.Get()
	if shutdown {
		return false
	}
	defer c.objects.Done(obj)
	delete(c.seen, obj.(*corev1.Pod).Name)
	return true
}

type index struct{ names map[string]bool }

func (i *index) OnAdd(obj any, _ bool) { i.names[obj.(*corev1.Pod).Name] = true }
func (i *index) OnUpdate(_, _ any)     {}
func (i *index) OnDelete(obj any)      { delete(i.names, obj.(*corev1.Pod).Name) } // want `so it panics`

func (c *Controller) unwraps(obj any) {
	pod, ok := obj.(*corev1.Pod)
	if !ok {
		tombstone, ok := obj.(cache.DeletedFinalStateUnknown)
		if !ok {
			return
		}
		if pod, ok = tombstone.Obj.(*corev1.Pod); !ok {
			return
		}
	}
	c.queue.Add(pod.Name)
}

func (c *Controller) reassigns(obj any) {
	if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
		obj = tombstone.Obj
	}
	defer func() { c.queue.Add(obj.(*corev1.Pod).Name) }()
}

func podOf(obj any) *corev1.Pod {
	switch object := obj.(type) {
	case *corev1.Pod:
		return object
	case cache.DeletedFinalStateUnknown:
		return podOf(object.Obj)
	}
	return nil
}

func (c *Controller) usesHelper(obj any) {
	if pod := podOf(obj); pod != nil {
		c.queue.Add(pod.Name)
	}
}

func (c *Controller) awareKey(obj any) {
	if key, err := cache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
		c.queue.Add(key)
	}
}

func (c *Controller) resyncsAll(obj any) {
	if pod, ok := obj.(*corev1.Pod); ok {
		c.queue.Add(pod.Name)
		return
	}
	c.queue.Add("all")
}

func (c *Controller) onlyLogs(obj any) {
	if pod, ok := obj.(*corev1.Pod); ok {
		log.Print(pod.Name, " is gone")
	}
}
