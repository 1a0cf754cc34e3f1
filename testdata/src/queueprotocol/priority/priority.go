// Package priority takes keys together with their priority.
package priority

import (
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
)

func Skips(queue priorityqueue.PriorityQueue[string], seen map[string]bool) bool {
	key, priority, shutdown := queue.GetWithPriority()
	if shutdown {
		return false
	}
	if priority < 0 {
		return true // want `is not passed to Done before this return`
	}
	delete(seen, key)
	queue.Done(key)
	return true
}

func Never(queue priorityqueue.PriorityQueue[string], seen map[string]bool) {
	for {
		key, _, shutdown := queue.GetWithPriority() // want `is never passed to Done`
		if shutdown {
			return
		}
		delete(seen, key)
	}
}

func Always(queue priorityqueue.PriorityQueue[string], seen map[string]bool) bool {
	key, _, shutdown := queue.GetWithPriority()
	if shutdown {
		return false
	}
	defer queue.Done(key)
	delete(seen, key)
	return true
}
