// Package anykind has workers for a resource that is chosen at run time.
package anykind

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type base struct {
	target dynamic.ResourceInterface
	queue  workqueue.TypedRateLimitingInterface[string]
}

func newBase(target dynamic.ResourceInterface) base {
	return base{target, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
}

func (b *base) listen(source dynamic.Interface, resource schema.GroupVersionResource, resync time.Duration) {
	enqueue := func(object any) {
		if key, err := toolscache.MetaNamespaceKeyFunc(object); err == nil {
			b.queue.Add(key)
		}
	}
	dynamicinformer.NewDynamicSharedInformerFactory(source, resync).ForResource(resource).Informer().AddEventHandler(
		toolscache.ResourceEventHandlerFuncs{AddFunc: enqueue, UpdateFunc: func(_, object any) { enqueue(object) }})
}

// Slow would see a dropped key again after hours.
type Slow struct{ base }

func RunSlow(ctx context.Context, source dynamic.Interface, resource schema.GroupVersionResource) {
	r := &Slow{newBase(source.Resource(resource))}
	r.listen(source, resource, 10*time.Hour)
	for r.next(ctx) {
	}
}

func (r *Slow) next(ctx context.Context) bool {
	key, isShutDown := r.queue.Get()
	if isShutDown {
		return false
	}
	defer r.queue.Done(key)
	err := r.target.Delete(ctx, key, metav1.DeleteOptions{})
	if err != nil && r.queue.NumRequeues(key) < 5 { // want `retrybudget/failure`
		r.queue.AddRateLimited(key)
		return true
	}
	r.queue.Forget(key)
	return true
}

type Quick struct{ base }

func RunQuick(ctx context.Context, source dynamic.Interface, resource schema.GroupVersionResource) {
	r := &Quick{newBase(source.Resource(resource))}
	r.listen(source, resource, time.Minute)
	for r.next(ctx) {
	}
}

func (r *Quick) next(ctx context.Context) bool {
	key, isShutDown := r.queue.Get()
	if isShutDown {
		return false
	}
	defer r.queue.Done(key)
	err := r.target.Delete(ctx, key, metav1.DeleteOptions{})
	if err != nil && r.queue.NumRequeues(key) < 5 {
		r.queue.AddRateLimited(key)
		return true
	}
	r.queue.Forget(key)
	return true
}
