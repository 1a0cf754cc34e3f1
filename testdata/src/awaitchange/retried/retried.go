// Package retried holds workers that wait for a deadline, and may also fail while they do. Only the failure is retried.
package retried

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type base struct {
	kube  kubernetes.Interface
	queue workqueue.TypedRateLimitingInterface[string]
}

func (b *base) watch() {
	informers.NewSharedInformerFactory(b.kube, 0).Core().V1().Namespaces().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(object any) {
		if key, err := cache.MetaNamespaceKeyFunc(object); err == nil {
			b.queue.Add(key)
		}
	}})
}

func checkOwner(namespace *corev1.Namespace) error {
	if namespace.Labels["owner"] == "" {
		return errors.New("the namespace has no owner")
	}
	return nil
}

type Checks struct{ base }

func RunChecks(ctx context.Context, kube kubernetes.Interface) {
	c := &Checks{base{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}}
	c.watch()
	for c.next(ctx) {
	}
}

func (c *Checks) next(ctx context.Context) bool {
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

func (c *Checks) sync(ctx context.Context, key string) error {
	namespace, err := c.kube.CoreV1().Namespaces().Get(ctx, key, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if time.Since(namespace.CreationTimestamp.Time) < time.Hour {
		if err := checkOwner(namespace); err != nil {
			return err
		}
		return nil // want `awaitchange/deadline`
	}
	return c.kube.CoreV1().Namespaces().Delete(ctx, key, metav1.DeleteOptions{})
}

type Reads struct{ base }

func RunReads(ctx context.Context, kube kubernetes.Interface) {
	c := &Reads{base{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}}
	c.watch()
	for c.next(ctx) {
	}
}

func (c *Reads) next(ctx context.Context) bool {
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

func (c *Reads) sync(ctx context.Context, key string) error {
	namespace, err := c.kube.CoreV1().Namespaces().Get(ctx, key, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if time.Now().After(namespace.CreationTimestamp.Add(time.Hour)) {
		return c.kube.CoreV1().Namespaces().Delete(ctx, key, metav1.DeleteOptions{})
	}
	if _, err := c.kube.CoreV1().ResourceQuotas(key).Get(ctx, "trial", metav1.GetOptions{}); err != nil {
		return fmt.Errorf("quota of %s: %w", key, err)
	}
	return nil // want `awaitchange/deadline`
}

type Schedules struct{ base }

func RunSchedules(ctx context.Context, kube kubernetes.Interface) {
	c := &Schedules{base{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}}
	c.watch()
	for c.next(ctx) {
	}
}

func (c *Schedules) next(ctx context.Context) bool {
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

func (c *Schedules) sync(ctx context.Context, key string) error {
	namespace, err := c.kube.CoreV1().Namespaces().Get(ctx, key, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if left := time.Until(namespace.CreationTimestamp.Add(time.Hour)); left > 0 {
		c.queue.AddAfter(key, left)
		return checkOwner(namespace)
	}
	return c.kube.CoreV1().Namespaces().Delete(ctx, key, metav1.DeleteOptions{})
}
