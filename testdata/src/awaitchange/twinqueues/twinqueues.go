// Package twinqueues does one job from two queues, of which only one hears of Secrets.
package twinqueues

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	listers "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type queue = workqueue.TypedRateLimitingInterface[string]

type Controller struct {
	kube           kubernetes.Interface
	services       listers.ServiceLister
	secrets        listers.SecretLister
	urgent, normal queue
}

func addTo(q queue) func(any) {
	return func(object any) {
		if key, err := cache.MetaNamespaceKeyFunc(object); err == nil {
			q.Add(key)
		}
	}
}

func Run(ctx context.Context, kube kubernetes.Interface) error {
	core := informers.NewSharedInformerFactory(kube, 0).Core().V1()
	c := &Controller{
		kube: kube, services: core.Services().Lister(), secrets: core.Secrets().Lister(),
		urgent: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()),
		normal: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()),
	}
	if _, err := core.Services().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: addTo(c.urgent)}); err != nil {
		return err
	}
	if _, err := core.Secrets().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: addTo(c.normal)}); err != nil {
		return err
	}
	go c.work(ctx, c.urgent)
	go c.work(ctx, c.normal)
	return nil
}

func (c *Controller) work(ctx context.Context, q queue) {
	for {
		key, isOver := q.Get()
		if isOver {
			return
		}
		if err := c.sync(ctx, key); err != nil {
			q.AddRateLimited(key)
		} else {
			q.Forget(key)
		}
		q.Done(key)
	}
}

func (c *Controller) sync(ctx context.Context, key string) error {
	namespace, name, err := cache.SplitMetaNamespaceKey(key)
	if err != nil {
		return err
	}
	service, err := c.services.Services(namespace).Get(name)
	if err != nil {
		return err
	}
	secret, err := c.secrets.Secrets(namespace).Get(service.Name)
	if apierrors.IsNotFound(err) {
		return nil
	}
	if err != nil {
		return err
	}
	_, err = c.kube.CoreV1().ConfigMaps(namespace).Create(ctx, &corev1.ConfigMap{BinaryData: secret.Data}, metav1.CreateOptions{})
	return err
}
