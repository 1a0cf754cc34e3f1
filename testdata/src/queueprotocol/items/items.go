// Package items queues structs, and notes a failure in a flag.
package items

import (
	"log"

	"k8s.io/client-go/util/workqueue"
)

type item struct{ kind, key string }

type Controller struct {
	queue  workqueue.TypedRateLimitingInterface[any]
	handle func(item) error
}

func FinishesField(queue workqueue.TypedInterface[any]) bool {
	got, shutdown := queue.Get()
	if shutdown {
		return false
	}
	next := got.(item)
	defer queue.Done(next.key) // want `is not passed to Done, which gets only a field of it`
	log.Print(next.kind)
	return true
}

func FinishesFieldOfPointer(queue workqueue.TypedInterface[any]) {
	for {
		got, shutdown := queue.Get()
		if shutdown {
			return
		}
		key := got.(*item).key
		log.Print(key)
		queue.Done(key) // want `gets only a field of it`
	}
}

func FinishesWrapped(queue workqueue.TypedInterface[any]) {
	for {
		got, shutdown := queue.Get()
		if shutdown {
			return
		}
		turn := struct{ taken any }{got}
		log.Print(got.(item).key)
		queue.Done(turn.taken)
	}
}

func (c *Controller) ForgetsBeforeRetry() bool {
	got, shutdown := c.queue.Get()
	if shutdown {
		return false
	}
	defer c.queue.Done(got)
	hasFailed := false
	if err := c.handle(got.(item)); err != nil {
		hasFailed = true
	}
	c.queue.Forget(got) // want `Forget resets the key's back-off`
	if hasFailed {
		c.queue.AddRateLimited(got)
	}
	return true
}
