package forget

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/workqueue"
)

type queue = workqueue.TypedRateLimitingInterface[string]

type Controller struct {
	client                  kubernetes.Interface
	events, later, unbroken queue
}

func (c *Controller) sync(key string) error {
	return c.client.CoreV1().Namespaces().Delete(context.TODO(), key, metav1.DeleteOptions{})
}

func (c *Controller) NeverForgets(q queue) bool {
	key, shutdown := q.Get() // want `a success never calls Forget`
	if shutdown {
		return false
	}
	defer q.Done(key)
	if err := c.sync(key); err != nil {
		q.AddRateLimited(key)
	}
	return true
}

func (c *Controller) ForgetsOnlyToGiveUp(q queue) bool {
	key, shutdown := q.Get() // want `a success never calls Forget`
	if shutdown {
		return false
	}
	defer q.Done(key)
	if err := c.sync(key); err != nil {
		if q.NumRequeues(key) < 5 {
			q.AddRateLimited(key)
		} else {
			q.Forget(key)
		}
	}
	return true
}

func (c *Controller) Enqueue(key string) { c.events.AddRateLimited(key) }

func (c *Controller) LimitsEvents() bool {
	key, shutdown := c.events.Get() // want `a success never calls Forget`
	if shutdown {
		return false
	}
	defer c.events.Done(key)
	_ = c.sync(key)
	return true
}

func (c *Controller) ForgetsFirst(q queue) bool {
	key, shutdown := q.Get()
	if shutdown {
		return false
	}
	defer q.Done(key)
	err := c.sync(key)
	q.Forget(key) // want `Forget resets the key.s back-off in the same turn`
	if err != nil {
		q.AddRateLimited(key)
	}
	return true
}

func (c *Controller) DefersForget(q queue) bool {
	key, shutdown := q.Get()
	if shutdown {
		return false
	}
	defer q.Done(key)
	defer q.Forget(key) // want `Forget resets the key.s back-off in the same turn`
	if err := c.sync(key); err != nil {
		q.AddRateLimited(key)
	}
	return true
}

func (c *Controller) FallsThrough(q queue) bool {
	key, shutdown := q.Get()
	if shutdown {
		return false
	}
	defer q.Done(key)
	if err := c.sync(key); err != nil {
		q.AddRateLimited(key)
	}
	q.Forget(key) // want `Forget resets the key.s back-off in the same turn`
	return true
}

func (c *Controller) Usual(q queue) bool {
	key, shutdown := q.Get()
	if shutdown {
		return false
	}
	defer q.Done(key)
	err := c.sync(key)
	if err == nil {
		q.Forget(key)
	}
	if err != nil {
		q.AddRateLimited(key)
	}
	return true
}

func (c *Controller) InHelper(q queue) bool {
	key, shutdown := q.Get()
	if shutdown {
		return false
	}
	defer q.Done(key)
	settle(q, key, c.sync(key))
	return true
}

func settle(q queue, key string, err error) {
	switch {
	case err == nil:
		q.Forget(key)
	case q.NumRequeues(key) > 10:
		q.Forget(key)
		q.AddRateLimited(key)
	default:
		q.AddRateLimited(key)
	}
}

func (c *Controller) Polls(q queue) bool {
	key, shutdown := q.Get()
	if shutdown {
		return false
	}
	defer q.Done(key)
	if err := c.sync(key); err != nil {
		q.AddRateLimited(key)
		return true
	}
	q.Forget(key)
	q.AddRateLimited(key)
	return true
}

func (c *Controller) FeedsAnother() bool {
	key, shutdown := c.unbroken.Get()
	if shutdown {
		return false
	}
	defer c.unbroken.Done(key)
	if err := c.sync(key); err != nil {
		c.later.AddRateLimited(key)
	}
	c.unbroken.Forget(key)
	return true
}

func (c *Controller) Settled(key string) { c.later.Forget(key) }

func (c *Controller) ForgetsElsewhere() bool {
	key, shutdown := c.later.Get()
	if shutdown {
		return false
	}
	defer c.later.Done(key)
	if err := c.sync(key); err != nil {
		c.later.AddRateLimited(key)
	}
	return true
}

func (c *Controller) RunWithBucket(limiter workqueue.TypedBucketRateLimiter[string]) {
	q := workqueue.NewTypedRateLimitingQueue[string](&limiter)
	for c.bucketTurn(q) {
	}
}

func (c *Controller) bucketTurn(q queue) bool {
	key, shutdown := q.Get()
	if shutdown {
		return false
	}
	defer q.Done(key)
	if err := c.sync(key); err != nil {
		q.AddRateLimited(key)
	}
	return true
}
