package queue

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/workqueue"
)

type Controller struct {
	client        kubernetes.Interface
	queue, audits workqueue.TypedRateLimitingInterface[string]
}

func (c *Controller) Run(ctx context.Context) {
	for c.next(ctx) {
	}
}

func (c *Controller) next(ctx context.Context) bool {
	key, quit := c.queue.Get()
	if quit {
		return false
	}
	defer c.queue.Done(key)
	if err := c.sync(ctx, key); err != nil {
		c.queue.AddRateLimited(key)
		return true
	}
	c.queue.Forget(key)
	return true
}

func (c *Controller) sync(ctx context.Context, key string) error {
	nodes := c.client.CoreV1().Nodes()
	node, err := nodes.Get(ctx, key, metav1.GetOptions{})
	if err != nil {
		c.later(key)
		return err // want `returns an error after later has set a delay, so the worker retries the Node with back-off`
	}
	if _, err := nodes.Update(ctx, node, metav1.UpdateOptions{}); err != nil {
		c.later(key)
		return nil
	}
	if _, err := nodes.UpdateStatus(ctx, node, metav1.UpdateOptions{}); err != nil {
		c.audits.AddAfter(key, time.Minute)
		return err
	}
	// A periodic timer is not meant to pace the failures that follow it.
	c.later(key)
	return nodes.Delete(ctx, key, metav1.DeleteOptions{})
}

func (c *Controller) later(key string) { c.queue.AddAfter(key, time.Minute) }
