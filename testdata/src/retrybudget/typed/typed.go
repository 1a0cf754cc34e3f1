// Package typed caps the tries of queues that typed handlers and single informers fill.
package typed

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/informers/internalinterfaces"
	"k8s.io/client-go/kubernetes"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type byName struct {
	queue workqueue.TypedRateLimitingInterface[string]
}

func (h byName) OnAdd(node *corev1.Node, _ bool)         { h.queue.Add(node.Name) }
func (h byName) OnUpdate(_, node *corev1.Node)           { h.queue.Add(node.Name) }
func (h byName) OnDelete(gone coreinformers.DeletedNode) { h.queue.Add(gone.GetKey()) }

// Single has no resync.
type Single struct {
	queue     workqueue.TypedRateLimitingInterface[string]
	clientset kubernetes.Interface
}

func NewSingle(clientset kubernetes.Interface) *Single {
	c := &Single{workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), clientset}
	coreinformers.NewTypedFilteredNodeInformer(clientset, 0, nil, nil).AddTypedEventHandler(byName{c.queue})
	return c
}

func (c *Single) Next(ctx context.Context) bool {
	key, shutdown := c.queue.Get()
	if shutdown {
		return false
	}
	defer c.queue.Done(key)
	_, err := c.clientset.CoreV1().Nodes().Get(ctx, key, metav1.GetOptions{})
	if err != nil && c.queue.NumRequeues(key) < 3 { // want `drops the key after 3 tries`
		c.queue.AddRateLimited(key)
		return true
	}
	c.queue.Forget(key)
	return true
}

// Wrapped has a resync that comes too late.
type Wrapped struct {
	queue     workqueue.TypedRateLimitingInterface[string]
	clientset kubernetes.Interface
}

func NewWrapped(clientset kubernetes.Interface) *Wrapped {
	c := &Wrapped{workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), clientset}
	nodes := coreinformers.NewNodeInformerWithOptions(clientset, internalinterfaces.InformerOptions{ResyncPeriod: time.Hour})
	toolscache.NewTypedSharedIndexInformer[*corev1.Node](nodes).AddTypedEventHandler(coreinformers.NodeHandlerFuncs{UpdateFunc: func(_, node *corev1.Node) { c.queue.Add(node.Name) }})
	return c
}

func (c *Wrapped) Next(ctx context.Context) bool {
	key, shutdown := c.queue.Get()
	if shutdown {
		return false
	}
	defer c.queue.Done(key)
	_, err := c.clientset.CoreV1().Nodes().Get(ctx, key, metav1.GetOptions{})
	if err != nil && c.queue.NumRequeues(key) < 3 { // want `drops the key after 3 tries`
		c.queue.AddRateLimited(key)
		return true
	}
	c.queue.Forget(key)
	return true
}

// Periodic has a short resync.
type Periodic struct {
	queue     workqueue.TypedRateLimitingInterface[string]
	clientset kubernetes.Interface
}

func NewPeriodic(clientset kubernetes.Interface) *Periodic {
	c := &Periodic{workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), clientset}
	coreinformers.NewTypedNodeInformer(clientset, time.Minute, nil).AddTypedEventHandler(coreinformers.NodeHandlerFuncs{UpdateFunc: func(_, node *corev1.Node) { c.queue.Add(node.Name) }})
	return c
}

func (c *Periodic) Next(ctx context.Context) bool {
	key, shutdown := c.queue.Get()
	if shutdown {
		return false
	}
	defer c.queue.Done(key)
	_, err := c.clientset.CoreV1().Nodes().Get(ctx, key, metav1.GetOptions{})
	if err != nil && c.queue.NumRequeues(key) < 3 {
		c.queue.AddRateLimited(key)
		return true
	}
	c.queue.Forget(key)
	return true
}

// Asks has a handler that asks for one.
type Asks struct {
	queue     workqueue.TypedRateLimitingInterface[string]
	clientset kubernetes.Interface
}

func NewAsks(clientset kubernetes.Interface) *Asks {
	c := &Asks{workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), clientset}
	nodes := informers.NewSharedInformerFactory(clientset, time.Hour).Core().V1().Nodes().TypedInformer()
	nodes.AddTypedEventHandler(byName{c.queue}, toolscache.HandlerOptions{ResyncPeriod: new(time.Minute)})
	return c
}

func (c *Asks) Next(ctx context.Context) bool {
	key, shutdown := c.queue.Get()
	if shutdown {
		return false
	}
	defer c.queue.Done(key)
	_, err := c.clientset.CoreV1().Nodes().Get(ctx, key, metav1.GetOptions{})
	if err != nil && c.queue.NumRequeues(key) < 3 {
		c.queue.AddRateLimited(key)
		return true
	}
	c.queue.Forget(key)
	return true
}

// Drops has a short resync, which its handler drops.
type Drops struct {
	queue     workqueue.TypedRateLimitingInterface[string]
	clientset kubernetes.Interface
}

func NewDrops(clientset kubernetes.Interface) *Drops {
	c := &Drops{workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), clientset}
	coreinformers.NewTypedNodeInformer(clientset, time.Minute, nil).AddTypedEventHandler(coreinformers.NodeHandlerFuncs{
		UpdateFunc: func(old, node *corev1.Node) {
			if old.ResourceVersion != node.ResourceVersion {
				c.queue.Add(node.Name)
			}
		},
	})
	return c
}

func (c *Drops) Next(ctx context.Context) bool {
	key, shutdown := c.queue.Get()
	if shutdown {
		return false
	}
	defer c.queue.Done(key)
	_, err := c.clientset.CoreV1().Nodes().Get(ctx, key, metav1.GetOptions{})
	if err != nil && c.queue.NumRequeues(key) < 3 { // want `drops the key after 3 tries`
		c.queue.AddRateLimited(key)
		return true
	}
	c.queue.Forget(key)
	return true
}
