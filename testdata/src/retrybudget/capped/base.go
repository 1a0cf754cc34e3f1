// Package capped holds workers that give up after a number of tries.
package capped

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	appslisters "k8s.io/client-go/listers/apps/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type base struct {
	kube  kubernetes.Interface
	sets  appslisters.StatefulSetLister
	queue workqueue.TypedRateLimitingInterface[cache.ObjectName]
}

func newBase(kube kubernetes.Interface, factory informers.SharedInformerFactory) *base {
	return &base{
		kube:  kube,
		sets:  factory.Apps().V1().StatefulSets().Lister(),
		queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[cache.ObjectName]()),
	}
}

func (b *base) enqueue(object any) {
	if name, err := cache.ObjectToName(object); err == nil {
		b.queue.Add(name)
	}
}

func (b *base) enqueueAll(_, object any) { b.enqueue(object) }

func (b *base) enqueueChanged(before, after any) {
	if before.(*appsv1.StatefulSet).ResourceVersion != after.(*appsv1.StatefulSet).ResourceVersion {
		b.enqueue(after)
	}
}

func (b *base) sync(ctx context.Context, key cache.ObjectName) error {
	set, err := b.sets.StatefulSets(key.Namespace).Get(key.Name)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	_, err = b.kube.CoreV1().Services(set.Namespace).Create(ctx, &corev1.Service{}, metav1.CreateOptions{})
	return client.IgnoreAlreadyExists(err)
}
