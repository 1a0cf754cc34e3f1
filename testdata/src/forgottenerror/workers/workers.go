package workers

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/util/workqueue"
)

type base struct {
	kube  kubernetes.Interface
	pods  corelisters.PodLister
	queue workqueue.TypedRateLimitingInterface[string]
}

func (b *base) create(ctx context.Context, name string) error {
	_, err := b.kube.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
	return err
}

type Forgets struct{ base }

func (c *Forgets) Next(ctx context.Context) {
	key, _ := c.queue.Get()
	defer c.queue.Done(key)
	if err := c.create(ctx, key); err != nil { // want `Forget`
		c.queue.Forget(key)
		utilruntime.HandleError(err)
	}
}

type DoesNothing struct{ base }

func (c *DoesNothing) Run(ctx context.Context) {
	for {
		key, shutdown := c.queue.Get()
		if shutdown {
			return
		}
		if err := c.create(ctx, key); err != nil { // want `AddRateLimited`
			utilruntime.HandleError(err)
		}
		c.queue.Done(key)
	}
}

// Inner returns its error to a loop that only logs it.
type Inner struct{ base }

func (c *Inner) Next(ctx context.Context) bool {
	key, shutdown := c.queue.Get()
	if shutdown {
		return false
	}
	err := func() error { // want `error`
		defer c.queue.Done(key)
		if err := c.create(ctx, key); err != nil {
			return fmt.Errorf("syncing %s: %w", key, err)
		}
		c.queue.Forget(key)
		return nil
	}()
	if err != nil {
		utilruntime.HandleError(err)
	}
	return true
}

// ForgetsThenAdds only resets the back-off.
type ForgetsThenAdds struct{ base }

func (c *ForgetsThenAdds) Next(ctx context.Context) {
	key, _ := c.queue.Get()
	defer c.queue.Done(key)
	if err := c.create(ctx, key); err != nil {
		c.queue.Forget(key)
		c.queue.Add(key)
	}
}

type DeferredTimer struct{ base }

func (c *DeferredTimer) Next(ctx context.Context) {
	key, _ := c.queue.Get()
	defer c.queue.Done(key)
	defer c.queue.AddAfter(key, time.Minute)
	if err := c.create(ctx, key); err != nil {
		utilruntime.HandleError(err)
	}
}

// Capped is for retrybudget to judge.
type Capped struct{ base }

func (c *Capped) Next(ctx context.Context) {
	key, _ := c.queue.Get()
	defer c.queue.Done(key)
	if err := c.create(ctx, key); err != nil && c.queue.NumRequeues(key) < 5 {
		c.queue.AddRateLimited(key)
		return
	}
	c.queue.Forget(key)
}

// Lists drops the error of a lister, which can only be NotFound.
type Lists struct{ base }

func (c *Lists) Next(ctx context.Context) {
	key, _ := c.queue.Get()
	defer c.queue.Done(key)
	pod, err := c.pods.Pods("default").Get(key)
	if err != nil {
		return
	}
	if err := c.create(ctx, pod.Name); err != nil {
		c.queue.AddRateLimited(key)
	}
}

// PollsOrAdds has one path that polls, whichever of its enqueues is met first.
type PollsOrAdds struct{ base }

func (c *PollsOrAdds) Next(ctx context.Context) {
	key, _ := c.queue.Get()
	defer c.queue.Done(key)
	pod, err := c.pods.Pods("default").Get(key)
	if err != nil {
		return
	}
	if err := c.create(ctx, key); err != nil { // want `forgottenerror/polled`
		utilruntime.HandleError(err)
	}
	switch pod.Status.Phase {
	case corev1.PodUnknown:
		c.queue.Add(key)
	case corev1.PodPending:
		c.queue.AddAfter(key, time.Minute)
	case corev1.PodFailed:
		c.queue.Add(key)
	}
}

// RestsWhenDone comes back in every phase but the last, and the call is made in an earlier one.
type RestsWhenDone struct{ base }

func (c *RestsWhenDone) Next(ctx context.Context) {
	key, _ := c.queue.Get()
	defer c.queue.Done(key)
	pod, err := c.pods.Pods("default").Get(key)
	if err != nil {
		return
	}
	defer c.addUnlessDone(key, pod)
	if pod.Status.Phase == corev1.PodPending {
		if err := c.create(ctx, key); err != nil {
			utilruntime.HandleError(err)
			return
		}
	}
}

func (b *base) addUnlessDone(key string, pod *corev1.Pod) {
	switch pod.Status.Phase {
	case corev1.PodSucceeded, corev1.PodFailed:
		return
	}
	b.queue.AddRateLimited(key)
}

// FailsWhenDone makes the call in a phase in which it rests.
type FailsWhenDone struct{ base }

func (c *FailsWhenDone) Next(ctx context.Context) {
	key, _ := c.queue.Get()
	defer c.queue.Done(key)
	pod, err := c.pods.Pods("default").Get(key)
	if err != nil {
		return
	}
	defer c.addUnlessDone(key, pod)
	if pod.Status.Phase == corev1.PodFailed {
		if err := c.create(ctx, key); err != nil { // want `AddRateLimited`
			utilruntime.HandleError(err)
			return
		}
	}
}
