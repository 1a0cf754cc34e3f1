// Package periods has workers with four tries that differ in their resync and their limiter.
package periods

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"example.com/fixtures/src/worker"
)

type base struct {
	kube  kubernetes.Interface
	queue workqueue.TypedRateLimitingInterface[string]
	nodes corelisters.NodeLister
}

func (b *base) enqueue(object any) {
	if key, err := toolscache.MetaNamespaceKeyFunc(object); err == nil {
		b.queue.Add(key)
	}
}

func (b *base) handler() toolscache.ResourceEventHandlerFuncs {
	return toolscache.ResourceEventHandlerFuncs{AddFunc: b.enqueue, UpdateFunc: func(_, object any) { b.enqueue(object) }}
}

func nodes(kube kubernetes.Interface, resync time.Duration) coreinformers.NodeInformer {
	return informers.NewSharedInformerFactory(kube, resync).Core().V1().Nodes()
}

// Hourly gets a resync, but not in time.
type Hourly struct{ base }

func RunHourly(kube kubernetes.Interface) {
	r := &Hourly{base{kube: kube, queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}}
	nodes(kube, time.Hour).Informer().AddEventHandler(r.handler())
	worker.Run(r.queue, 4, r.sync, nil)
}

func (r *Hourly) sync(key string) error {
	if _, err := r.nodes.Get(key); err != nil {
		return nil
	}
	_, err := r.kube.CoreV1().ConfigMaps("records").Create(context.TODO(), &corev1.ConfigMap{}, metav1.CreateOptions{}) // want `retrybudget/failure: .*4 tries \(75 ms\)`
	return err
}

// Custom has a period of its own for Nodes.
type Custom struct{ base }

func RunCustom(kube kubernetes.Interface) {
	r := &Custom{base{kube: kube, queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}}
	informers.NewSharedInformerFactoryWithOptions(kube, 0, informers.WithCustomResyncConfig(map[metav1.Object]time.Duration{&corev1.Node{}: time.Minute})).Core().V1().Nodes().Informer().AddEventHandler(r.handler())
	worker.Run(r.queue, 4, r.sync, nil)
}

func (r *Custom) sync(key string) error {
	if _, err := r.nodes.Get(key); err != nil {
		return nil
	}
	_, err := r.kube.CoreV1().ConfigMaps("records").Create(context.TODO(), &corev1.ConfigMap{}, metav1.CreateOptions{})
	return err
}

// CustomForOthers has one for Pods only.
type CustomForOthers struct{ base }

func RunCustomForOthers(kube kubernetes.Interface) {
	r := &CustomForOthers{base{kube: kube, queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}}
	informers.NewSharedInformerFactoryWithOptions(kube, 0, informers.WithCustomResyncConfig(map[metav1.Object]time.Duration{&corev1.Pod{}: time.Minute})).Core().V1().Nodes().Informer().AddEventHandler(r.handler())
	worker.Run(r.queue, 4, r.sync, nil)
}

func (r *CustomForOthers) sync(key string) error {
	if _, err := r.nodes.Get(key); err != nil {
		return nil
	}
	_, err := r.kube.CoreV1().ConfigMaps("records").Create(context.TODO(), &corev1.ConfigMap{}, metav1.CreateOptions{}) // want `retrybudget/failure`
	return err
}

// Patient spreads its tries over a quarter of an hour.
type Patient struct{ base }

func RunPatient(kube kubernetes.Interface) {
	r := &Patient{base{kube: kube, queue: workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedItemExponentialFailureRateLimiter[string](time.Minute, time.Hour))}}
	nodes(kube, 0).Informer().AddEventHandler(r.handler())
	worker.Run(r.queue, 4, r.sync, nil)
}

func (r *Patient) sync(key string) error {
	if _, err := r.nodes.Get(key); err != nil {
		return nil
	}
	_, err := r.kube.CoreV1().ConfigMaps("records").Create(context.TODO(), &corev1.ConfigMap{}, metav1.CreateOptions{})
	return err
}

// Combined takes the slower of two limiters.
type Combined struct{ base }

func RunCombined(kube kubernetes.Interface) {
	r := &Combined{base{kube: kube, queue: workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedMaxOfRateLimiter(workqueue.DefaultTypedControllerRateLimiter[string](), workqueue.NewTypedItemFastSlowRateLimiter[string](time.Second, 10*time.Minute, 2)))}}
	nodes(kube, 0).Informer().AddEventHandler(r.handler())
	worker.Run(r.queue, 4, r.sync, nil)
}

func (r *Combined) sync(key string) error {
	if _, err := r.nodes.Get(key); err != nil {
		return nil
	}
	_, err := r.kube.CoreV1().ConfigMaps("records").Create(context.TODO(), &corev1.ConfigMap{}, metav1.CreateOptions{})
	return err
}
