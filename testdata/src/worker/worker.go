// Package worker is a loop that several controllers share.
package worker

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
)

// Run hands each key to handle, and gives a key up after maxTries failures.
func Run(queue workqueue.TypedRateLimitingInterface[string], maxTries int, handle func(string) error, stop <-chan struct{}) {
	go wait.Until(func() {
		for next(queue, maxTries, handle) {
		}
	}, time.Second, stop)
}

func next(queue workqueue.TypedRateLimitingInterface[string], maxTries int, handle func(string) error) bool {
	key, shutdown := queue.Get()
	if shutdown {
		return false
	}
	defer queue.Done(key)
	if err := handle(key); err != nil && queue.NumRequeues(key) < maxTries {
		queue.AddRateLimited(key)
		return true
	}
	queue.Forget(key)
	return true
}
