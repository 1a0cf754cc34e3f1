// Package constants has handlers that share code between types of event, and tell them apart by a constant.
package constants

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type action int

const (
	added action = iota
	updated
	deleted
)

type event struct {
	action action
	object any
}

type Controller struct {
	queue  workqueue.TypedInterface[string]
	events workqueue.TypedInterface[*event]
	ready  map[string]bool
}

func (c *Controller) Argument(pods cache.SharedInformer) {
	pods.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) { c.notify(deleted, obj) }})
}

func (c *Controller) notify(what action, obj any) {
	if what == added || what == updated {
		c.queue.Add(obj.(*corev1.Pod).Name)
	}
}

func (c *Controller) Captured(pods cache.SharedInformer) {
	on := func(verb string) func(any) {
		return func(obj any) {
			if !isRemoval(verb) {
				c.queue.Add(obj.(*corev1.Pod).Name)
			}
		}
	}
	pods.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: on("add"), DeleteFunc: on("remove")})
}

func isRemoval(verb string) bool { return verb == "remove" }

func (c *Controller) Queued(pods cache.SharedInformer) {
	pods.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) { c.events.Add(&event{action: deleted, object: obj}) }})
}

func (c *Controller) Next() bool {
	e, shutdown := c.events.Get()
	if shutdown {
		return false
	}
	defer c.events.Done(e)
	switch e.action {
	case added:
		c.queue.Add(e.object.(*corev1.Pod).Name)
	case deleted:
		c.queue.Add("all")
	}
	return true
}

// NoWorkForDeletions fails the assertion, but an ordinary deletion would do nothing either.
func (c *Controller) NoWorkForDeletions(pods cache.SharedInformer) {
	handle := func(obj any, isGone bool) {
		if pod, ok := obj.(*corev1.Pod); ok && !isGone {
			c.queue.Add(pod.Name)
		}
	}
	pods.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) { handle(obj, true) }})
}

func (c *Controller) OwnCase(pods cache.SharedInformer) {
	handle := func(what action, obj any) {
		switch what {
		case added:
			c.queue.Add(obj.(*corev1.Node).Name)
		case deleted:
			c.queue.Add(obj.(*corev1.Pod).Name) // want `expects a \*Pod, .* so it panics`
		}
	}
	pods.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) { handle(deleted, obj) }})
}

func (c *Controller) Loop(pods cache.SharedInformer, names []string) {
	pods.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		isFirst := true
		for _, name := range names {
			if pod, ok := obj.(*corev1.Pod); ok && !isFirst { // want `so that deletion is lost; unwrap`
				c.queue.Add(pod.Name + name)
			}
			isFirst = false
		}
	}})
}

func (c *Controller) Entry(pods cache.SharedInformer) {
	pods.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		if pod, ok := obj.(*corev1.Pod); ok { // want `its entries stay in memory`
			delete(c.ready, pod.Name)
		}
	}})
}

func (c *Controller) OutOfView(pods cache.SharedInformer, fallback func(any)) {
	pods.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		if pod, ok := obj.(*corev1.Pod); ok {
			c.queue.Add(pod.Name)
			return
		}
		fallback(obj)
	}})
}
