// Package missing holds workers whose tries go on an object that is not there yet.
package missing

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type worker struct {
	factory informers.SharedInformerFactory
	queue   workqueue.TypedRateLimitingInterface[cache.ObjectName]
}

func newWorker(factory informers.SharedInformerFactory) *worker {
	w := &worker{factory, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[cache.ObjectName]())}
	factory.Apps().V1().StatefulSets().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: w.enqueue})
	return w
}

func (w *worker) enqueue(object any) {
	if name, err := cache.ObjectToName(object); err == nil {
		w.queue.Add(name)
	}
}

func (w *worker) get(key cache.ObjectName) (*appsv1.StatefulSet, error) {
	return w.factory.Apps().V1().StatefulSets().Lister().StatefulSets(key.Namespace).Get(key.Name)
}

func (w *worker) findService(set *appsv1.StatefulSet) error {
	_, err := w.factory.Core().V1().Services().Lister().Services(set.Namespace).Get(set.Spec.ServiceName)
	return err
}

func (w *worker) passOn(key cache.ObjectName) error {
	set, err := w.get(key)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	return w.findService(set)
}

func PassesOn(factory informers.SharedInformerFactory) {
	for w := newWorker(factory); ; {
		key, shutdown := w.queue.Get()
		if shutdown {
			return
		}
		if err := w.passOn(key); err != nil && w.queue.NumRequeues(key) < 5 { // want `retrybudget/progress: .*5 tries`
			w.queue.AddRateLimited(key)
		} else {
			w.queue.Forget(key)
		}
		w.queue.Done(key)
	}
}

func (w *worker) reword(key cache.ObjectName) error {
	set, err := w.get(key)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	if apierrors.IsNotFound(w.findService(set)) {
		return fmt.Errorf("no Service %s yet", set.Spec.ServiceName)
	}
	return nil
}

func Rewords(factory informers.SharedInformerFactory) {
	for w := newWorker(factory); ; {
		key, shutdown := w.queue.Get()
		if shutdown {
			return
		}
		if err := w.reword(key); err == nil || w.queue.NumRequeues(key) >= 3 { // want `retrybudget/progress: .*3 tries`
			w.queue.Forget(key)
		} else {
			w.queue.AddRateLimited(key)
		}
		w.queue.Done(key)
	}
}

func (w *worker) doWithout(key cache.ObjectName) error {
	set, err := w.get(key)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	if err := w.findService(set); client.IgnoreNotFound(err) != nil {
		return err
	}
	if set.Spec.Replicas == nil {
		return fmt.Errorf("%s has no size", key)
	}
	return nil
}

// DoesWithout spends its tries only on a spec that is wrong.
func DoesWithout(factory informers.SharedInformerFactory) {
	for w := newWorker(factory); ; {
		key, shutdown := w.queue.Get()
		if shutdown {
			return
		}
		if err := w.doWithout(key); err != nil && w.queue.NumRequeues(key) < 5 {
			w.queue.AddRateLimited(key)
		} else {
			w.queue.Forget(key)
		}
		w.queue.Done(key)
	}
}

// Watches hears of the Service.
func Watches(factory informers.SharedInformerFactory) {
	w := newWorker(factory)
	factory.Core().V1().Services().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: w.enqueue})
	for {
		key, shutdown := w.queue.Get()
		if shutdown {
			return
		}
		if err := w.passOn(key); err != nil && w.queue.NumRequeues(key) < 5 {
			w.queue.AddRateLimited(key)
		} else {
			w.queue.Forget(key)
		}
		w.queue.Done(key)
	}
}
