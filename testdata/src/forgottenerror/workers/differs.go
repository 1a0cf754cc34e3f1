package workers

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

func watchingPods(kube kubernetes.Interface) base {
	pods := informers.NewSharedInformerFactory(kube, 0).Core().V1().Pods()
	queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
	_, _ = pods.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{UpdateFunc: func(_, pod any) {
		if key, err := cache.MetaNamespaceKeyFunc(pod); err == nil {
			queue.Add(key)
		}
	}})
	return base{kube: kube, pods: pods.Lister(), queue: queue}
}

func (b *base) saveStatus(ctx context.Context, key string, pod *corev1.Pod) {
	if _, err := b.kube.CoreV1().Pods(pod.Namespace).UpdateStatus(ctx, pod, metav1.UpdateOptions{}); err != nil {
		b.queue.AddRateLimited(key)
	}
}

// SavesOrAdds writes only a status that has changed, which wakes it, and otherwise adds its key.
type SavesOrAdds struct{ base }

func NewSavesOrAdds(kube kubernetes.Interface) *SavesOrAdds { return &SavesOrAdds{watchingPods(kube)} }

func (c *SavesOrAdds) Next(ctx context.Context) {
	key, _ := c.queue.Get()
	defer c.queue.Done(key)
	cached, err := c.pods.Pods("default").Get(key)
	if err != nil {
		return
	}
	pod := cached.DeepCopy()
	pod.Status.ObservedGeneration = pod.Generation
	if err := c.create(ctx, key); err != nil {
		utilruntime.HandleError(err)
	}
	if hasChanged := !reflect.DeepEqual(cached.Status, pod.Status); hasChanged {
		c.saveStatus(ctx, key, pod)
		return
	}
	c.queue.AddRateLimited(key)
}

// AddsOrSaves does the same behind an early return.
type AddsOrSaves struct{ base }

func NewAddsOrSaves(kube kubernetes.Interface) *AddsOrSaves { return &AddsOrSaves{watchingPods(kube)} }

func (c *AddsOrSaves) Next(ctx context.Context) {
	key, _ := c.queue.Get()
	defer c.queue.Done(key)
	cached, err := c.pods.Pods("default").Get(key)
	if err != nil {
		return
	}
	pod := cached.DeepCopy()
	pod.Status.ObservedGeneration = pod.Generation
	if err := c.create(ctx, key); err != nil {
		utilruntime.HandleError(err)
	}
	if equality.Semantic.DeepEqual(cached.Status, pod.Status) {
		c.queue.AddRateLimited(key)
		return
	}
	c.saveStatus(ctx, key, pod)
}
