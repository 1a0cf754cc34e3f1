// Package limiters holds workers that return a wait as an error, and leave the next look to a rate limiter.
package limiters

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"example.com/fixtures/src/cloud"
)

type base struct {
	kube  kubernetes.Interface
	cloud *cloud.Client
	queue workqueue.TypedRateLimitingInterface[string]
}

func (b *base) watch() {
	informers.NewSharedInformerFactory(b.kube, 0).Core().V1().Nodes().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(object any) {
		if key, err := cache.MetaNamespaceKeyFunc(object); err == nil {
			b.queue.Add(key)
		}
	}})
}

func (b *base) record(ctx context.Context, key string) error {
	_, err := b.kube.CoreV1().ConfigMaps("machines").Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: key}}, metav1.CreateOptions{})
	return err
}

var errPending = errors.New("the machine is being copied")

type Default struct{ base }

func RunDefault(ctx context.Context, kube kubernetes.Interface, machines *cloud.Client) {
	c := &Default{base{kube, machines, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}}
	c.watch()
	for c.next(ctx) {
	}
}

func (c *Default) next(ctx context.Context) bool {
	key, shutdown := c.queue.Get()
	if shutdown {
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

func (c *Default) sync(ctx context.Context, key string) error {
	machine, err := c.cloud.Describe(ctx, key)
	if err != nil {
		return err
	}
	if machine.State != "running" {
		return errors.New("the machine is not up") // want `retrybudget/waiting: .*Describe`
	}
	return c.record(ctx, key)
}

type Sentinel struct{ base }

func RunSentinel(ctx context.Context, kube kubernetes.Interface, machines *cloud.Client) {
	c := &Sentinel{base{kube, machines, workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedItemExponentialFailureRateLimiter[string](time.Second, time.Hour))}}
	c.watch()
	for c.next(ctx) {
	}
}

func (c *Sentinel) next(ctx context.Context) bool {
	key, shutdown := c.queue.Get()
	if shutdown {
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

func (c *Sentinel) sync(ctx context.Context, key string) error {
	machine, err := c.cloud.Describe(ctx, key)
	if err != nil {
		return err
	}
	if machine.State == "copying" {
		return errPending // want `retrybudget/waiting: .*Describe`
	}
	return c.record(ctx, key)
}

// Short never waits for more than ten seconds.
type Short struct{ base }

func RunShort(ctx context.Context, kube kubernetes.Interface, machines *cloud.Client) {
	c := &Short{base{kube, machines, workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedItemExponentialFailureRateLimiter[string](time.Second, 10*time.Second))}}
	c.watch()
	for c.next(ctx) {
	}
}

func (c *Short) next(ctx context.Context) bool {
	key, shutdown := c.queue.Get()
	if shutdown {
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

func (c *Short) sync(ctx context.Context, key string) error {
	machine, err := c.cloud.Describe(ctx, key)
	if err != nil {
		return err
	}
	if machine.State != "running" {
		return errors.New("the machine is not up")
	}
	return c.record(ctx, key)
}

// Refuses names neither a state nor an error for a wait.
type Refuses struct{ base }

func RunRefuses(ctx context.Context, kube kubernetes.Interface, machines *cloud.Client) {
	c := &Refuses{base{kube, machines, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}}
	c.watch()
	for c.next(ctx) {
	}
}

func (c *Refuses) next(ctx context.Context) bool {
	key, shutdown := c.queue.Get()
	if shutdown {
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

func (c *Refuses) sync(ctx context.Context, key string) error {
	machine, err := c.cloud.Describe(ctx, key)
	if err != nil {
		return err
	}
	if machine.ID != key {
		return errors.New("that is another machine")
	}
	return c.record(ctx, key)
}
