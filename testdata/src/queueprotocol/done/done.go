package done

import (
	"context"

	"k8s.io/client-go/util/workqueue"
)

type Controller struct {
	queue workqueue.TypedRateLimitingInterface[any]
	seen  map[any]bool
}

func (c *Controller) ReturnsEarly() bool {
	key, shutdown := c.queue.Get()
	if shutdown {
		return false
	}
	if c.seen[key] {
		return true // want `the key taken from queue is not passed to Done before this return`
	}
	defer c.queue.Done(key)
	c.seen[key] = true
	return true
}

func Never(queue workqueue.TypedInterface[string], seen map[string]bool) {
	for {
		key, shutdown := queue.Get() // want `is never passed to Done`
		if shutdown {
			return
		}
		delete(seen, key)
	}
}

func Continues(queue workqueue.TypedInterface[string], seen map[string]bool) {
	for {
		key, shutdown := queue.Get() // want `is not passed to Done on every path`
		if shutdown {
			return
		}
		if seen[key] {
			continue
		}
		queue.Done(key)
	}
}

func DefersInLoop(queue workqueue.TypedInterface[string], seen map[string]bool) {
	for {
		key, shutdown := queue.Get()
		if shutdown {
			return
		}
		defer queue.Done(key) // want `only when the whole loop ends`
		delete(seen, key)
	}
}

func InClosure(queue workqueue.TypedInterface[string], seen map[string]bool) bool {
	key, shutdown := queue.Get()
	if shutdown {
		return false
	}
	func() {
		defer queue.Done(key)
		delete(seen, key)
	}()
	return true
}

func OnGoroutine(queue workqueue.TypedInterface[string], seen map[string]bool) bool {
	key, shutdown := queue.Get()
	if shutdown {
		return false
	}
	go func() {
		defer queue.Done(key)
		delete(seen, key)
	}()
	return true
}

func HandsOn(queue workqueue.TypedInterface[string], work chan<- string) bool {
	key, shutdown := queue.Get()
	if !shutdown {
		work <- key
	}
	return !shutdown
}

func Stops(ctx context.Context, queue workqueue.TypedInterface[string]) bool {
	key, shutdown := queue.Get()
	if shutdown {
		return false
	}
	if ctx.Err() != nil {
		return false
	}
	defer queue.Done(key)
	return true
}

func WrongType(queue workqueue.TypedInterface[any], seen map[string]bool) bool {
	item, shutdown := queue.Get()
	if shutdown {
		return false
	}
	key, ok := item.(string)
	if !ok {
		return true
	}
	defer queue.Done(item)
	delete(seen, key)
	return true
}

func Batches(from, to workqueue.TypedInterface[string]) {
	var batch []string
	for from.Len() > 0 {
		key, shutdown := from.Get()
		if shutdown {
			break
		}
		batch = append(batch, key)
	}
	for _, key := range batch {
		to.Add(key)
		from.Done(key)
	}
}
