// Package elected sets its controllers up only once it leads.
package elected

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/util/workqueue"
)

type Direct struct {
	kube  kubernetes.Interface
	queue workqueue.TypedRateLimitingInterface[string]
}

func StartDirect(ctx context.Context, kube kubernetes.Interface) {
	c := &Direct{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	c.elect(ctx, 0)
}

func (c *Direct) elect(ctx context.Context, resync time.Duration) {
	config := leaderelection.LeaderElectionConfig{Callbacks: leaderelection.LeaderCallbacks{
		OnStartedLeading: func(ctx context.Context) { c.lead(ctx, resync) },
	}}
	leaderelection.RunOrDie(ctx, config)
}

func (c *Direct) lead(ctx context.Context, resync time.Duration) {
	informers.NewSharedInformerFactory(c.kube, resync).Core().V1().Pods().Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		UpdateFunc: func(_, pod any) { c.queue.Add(pod.(*corev1.Pod).Name) },
	})
	for c.next(ctx) {
	}
}

func (c *Direct) next(ctx context.Context) bool {
	key, isOver := c.queue.Get()
	if isOver {
		return false
	}
	defer c.queue.Done(key)
	note := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: key}}
	if _, err := c.kube.CoreV1().ConfigMaps("system").Create(ctx, note, metav1.CreateOptions{}); err != nil { // want `Create of the ConfigMap`
		fmt.Println(err)
	}
	return true
}

type ByElector struct {
	kube  kubernetes.Interface
	queue workqueue.TypedRateLimitingInterface[string]
}

func StartByElector(ctx context.Context, kube kubernetes.Interface) {
	c := &ByElector{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	c.elect(ctx, time.Hour)
}

func (c *ByElector) elect(ctx context.Context, resync time.Duration) {
	config := leaderelection.LeaderElectionConfig{Callbacks: leaderelection.LeaderCallbacks{
		OnStartedLeading: func(ctx context.Context) { c.lead(ctx, resync) },
	}}
	if elector, err := leaderelection.NewLeaderElector(config); err == nil {
		elector.Run(ctx)
	}
}

func (c *ByElector) lead(ctx context.Context, resync time.Duration) {
	informers.NewSharedInformerFactory(c.kube, resync).Core().V1().Pods().Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		UpdateFunc: func(_, pod any) { c.queue.Add(pod.(*corev1.Pod).Name) },
	})
	for c.next(ctx) {
	}
}

func (c *ByElector) next(ctx context.Context) bool {
	key, isOver := c.queue.Get()
	if isOver {
		return false
	}
	defer c.queue.Done(key)
	note := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: key}}
	if _, err := c.kube.CoreV1().ConfigMaps("system").Create(ctx, note, metav1.CreateOptions{}); err != nil { // want `Create of the ConfigMap`
		fmt.Println(err)
	}
	return true
}

type Resynced struct {
	kube  kubernetes.Interface
	queue workqueue.TypedRateLimitingInterface[string]
}

func StartResynced(ctx context.Context, kube kubernetes.Interface) {
	c := &Resynced{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	c.elect(ctx, time.Minute)
}

func (c *Resynced) elect(ctx context.Context, resync time.Duration) {
	config := leaderelection.LeaderElectionConfig{Callbacks: leaderelection.LeaderCallbacks{
		OnStartedLeading: func(ctx context.Context) { c.lead(ctx, resync) },
	}}
	leaderelection.RunOrDie(ctx, config)
}

func (c *Resynced) lead(ctx context.Context, resync time.Duration) {
	informers.NewSharedInformerFactory(c.kube, resync).Core().V1().Pods().Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		UpdateFunc: func(_, pod any) { c.queue.Add(pod.(*corev1.Pod).Name) },
	})
	for c.next(ctx) {
	}
}

func (c *Resynced) next(ctx context.Context) bool {
	key, isOver := c.queue.Get()
	if isOver {
		return false
	}
	defer c.queue.Done(key)
	note := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: key}}
	if _, err := c.kube.CoreV1().ConfigMaps("system").Create(ctx, note, metav1.CreateOptions{}); err != nil {
		fmt.Println(err)
	}
	return true
}
