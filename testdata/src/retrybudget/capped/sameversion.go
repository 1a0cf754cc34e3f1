package capped

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

// SameVersion returns early from its handler on a resync, and counts its tries in a helper.
type SameVersion struct{ *base }

func RunSameVersion(ctx context.Context, kube kubernetes.Interface, period time.Duration) {
	factory := informers.NewSharedInformerFactory(kube, period)
	c := SameVersion{newBase(kube, factory)}
	factory.Apps().V1().StatefulSets().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: c.enqueue,
		UpdateFunc: func(before, after any) {
			old, _ := meta.Accessor(before)
			set, ok := after.(metav1.Object)
			if !ok || old.GetResourceVersion() == set.GetResourceVersion() {
				return
			}
			c.enqueue(after)
		},
	})
	for c.next(ctx) {
	}
}

func (c SameVersion) next(ctx context.Context) bool {
	key, shutdown := c.queue.Get()
	if shutdown {
		return false
	}
	defer c.queue.Done(key)
	c.settle(key, c.sync(ctx, key))
	return true
}

func (c SameVersion) settle(key cache.ObjectName, err error) {
	if err == nil || c.queue.NumRequeues(key) >= 5 { // want `5 tries`
		c.queue.Forget(key)
		return
	}
	c.queue.AddRateLimited(key)
}
