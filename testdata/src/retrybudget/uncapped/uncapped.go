// Package uncapped holds a worker that waits by failing.
package uncapped

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"example.com/fixtures/src/cloud"
)

type Worker struct {
	queue workqueue.TypedRateLimitingInterface[string]
	nodes corelisters.NodeLister
	cloud *cloud.Client
}

func Run(ctx context.Context, kube kubernetes.Interface, machines *cloud.Client) {
	nodes := informers.NewSharedInformerFactory(kube, 0).Core().V1().Nodes()
	w := &Worker{workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), nodes.Lister(), machines}
	nodes.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(node any) { w.queue.Add(node.(*corev1.Node).Name) }})
	for w.next(ctx) {
	}
}

func (w *Worker) next(ctx context.Context) bool {
	name, isShutDown := w.queue.Get()
	defer w.queue.Done(name)
	if w.grow(ctx, name) != nil {
		w.queue.AddRateLimited(name)
	} else {
		w.queue.Forget(name)
	}
	return !isShutDown
}

func (w *Worker) grow(ctx context.Context, name string) error {
	machine, err := w.cloud.Describe(ctx, name)
	if err != nil {
		return err
	}
	if machine.State != "running" {
		return errors.New("not running yet") // want `retrybudget/waiting: the wait for the state that Describe reports`
	}
	return w.cloud.Resize(ctx, name, 2)
}
