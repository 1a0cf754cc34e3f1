// Package worker owns Deployments, and is handed its informer factory.
package worker

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type Controller struct {
	client kubernetes.Interface
	queue  workqueue.TypedRateLimitingInterface[string]
}

func New(client kubernetes.Interface, factory informers.SharedInformerFactory) *Controller {
	c := &Controller{client, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	_, _ = factory.Apps().V1().Deployments().Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		UpdateFunc: func(_, object any) {
			if owner := metav1.GetControllerOf(object.(*appsv1.Deployment)); owner != nil {
				c.queue.Add(owner.Name)
			}
		},
	})
	return c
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

func (c *Controller) sync(ctx context.Context, name string) error {
	deployment := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{
		Labels:          map[string]string{"app": "widgets"},
		OwnerReferences: []metav1.OwnerReference{{Kind: "Widget", Name: name}},
	}}
	_, err := c.client.AppsV1().Deployments("default").Create(ctx, deployment, metav1.CreateOptions{})
	return err
}
