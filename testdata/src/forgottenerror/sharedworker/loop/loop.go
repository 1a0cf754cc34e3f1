// Package loop holds the workers that several controllers share.
package loop

import (
	"fmt"

	"k8s.io/client-go/util/workqueue"
)

type Sync func(key string) error

func Careless(queue workqueue.TypedRateLimitingInterface[string], sync Sync) bool {
	key, isOver := queue.Get()
	if isOver {
		return false
	}
	defer queue.Done(key)
	if err := run(key, sync); err != nil {
		fmt.Println(err)
	}
	return true
}

func Careful(queue workqueue.TypedRateLimitingInterface[string], sync Sync) bool {
	key, isOver := queue.Get()
	if isOver {
		return false
	}
	defer queue.Done(key)
	if err := run(key, sync); err != nil {
		queue.AddRateLimited(key)
		return true
	}
	queue.Forget(key)
	return true
}

func run(key string, sync Sync) error {
	if key == "" {
		return nil
	}
	return sync(key)
}
