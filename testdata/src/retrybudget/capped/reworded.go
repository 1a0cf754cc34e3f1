package capped

import (
	"context"
	"errors"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

// Reworded gives up on input that it cannot parse, which is no progress although a write comes before it.
type Reworded struct{ *base }

func RunReworded(ctx context.Context, kube kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(kube, 0)
	c := Reworded{newBase(kube, factory)}
	factory.Apps().V1().StatefulSets().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: c.enqueue, UpdateFunc: c.enqueueChanged})
	for c.next(ctx) {
	}
}

func (c Reworded) next(ctx context.Context) bool {
	key, shutdown := c.queue.Get()
	if shutdown {
		return false
	}
	defer c.queue.Done(key)
	if err := c.number(ctx, key); err != nil && c.queue.NumRequeues(key) < 5 {
		c.queue.AddRateLimited(key)
		return true
	}
	c.queue.Forget(key)
	return true
}

func (c Reworded) number(ctx context.Context, key cache.ObjectName) error {
	if _, err := c.sets.StatefulSets(key.Namespace).Get(key.Name); err != nil {
		return nil
	}
	if _, err := c.kube.CoreV1().Services(key.Namespace).Create(ctx, &corev1.Service{}, metav1.CreateOptions{}); err != nil {
		c.queue.AddRateLimited(key)
		return nil
	}
	if _, err := strconv.Atoi(key.Name); err != nil {
		return errors.New("the name is no number")
	}
	return nil
}
