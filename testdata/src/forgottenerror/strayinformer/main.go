// This command's informer is not traced to its factory, but the only one in sight resyncs every minute.
package main

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
)

type sweeper struct {
	kube  kubernetes.Interface
	queue workqueue.TypedRateLimitingInterface[string]
}

func (s *sweeper) add(pod any) {
	if key, err := cache.MetaNamespaceKeyFunc(pod); err == nil {
		s.queue.Add(key)
	}
}

func (s *sweeper) next(ctx context.Context) bool {
	key, isClosed := s.queue.Get()
	if isClosed {
		return false
	}
	defer s.queue.Done(key)
	if err := s.kube.CoreV1().Secrets("default").Delete(ctx, key, metav1.DeleteOptions{}); err != nil {
		ctrl.Log.Error(err, "not swept")
	}
	return true
}

func main() {
	kube := kubernetes.NewForConfigOrDie(ctrl.GetConfigOrDie())
	factories := make(chan informers.SharedInformerFactory, 1)
	factories <- informers.NewSharedInformerFactory(kube, time.Minute)
	s := &sweeper{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	_, _ = (<-factories).Core().V1().Pods().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    s.add,
		UpdateFunc: func(_, pod any) { s.add(pod) },
	})
	for s.next(context.Background()) {
	}
}
