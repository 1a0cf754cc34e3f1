// Package periods has workers that drop an error, and differ in what brings their keys back.
package periods

import (
	"context"
	"flag"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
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
}

func newBase(kube kubernetes.Interface) base {
	return base{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
}

func (b *base) enqueue(object any) {
	if key, err := toolscache.MetaNamespaceKeyFunc(object); err == nil {
		b.queue.Add(key)
	}
}

func (b *base) handler() toolscache.ResourceEventHandlerFuncs {
	return toolscache.ResourceEventHandlerFuncs{AddFunc: b.enqueue, UpdateFunc: func(_, object any) { b.enqueue(object) }}
}

func (b *base) changesOnly() toolscache.ResourceEventHandlerFuncs {
	return toolscache.ResourceEventHandlerFuncs{AddFunc: b.enqueue, UpdateFunc: func(old, object any) {
		if old.(*corev1.Node).ResourceVersion != object.(*corev1.Node).ResourceVersion {
			b.enqueue(object)
		}
	}}
}

func nodes(kube kubernetes.Interface, resync time.Duration) coreinformers.NodeInformer {
	return informers.NewSharedInformerFactory(kube, resync).Core().V1().Nodes()
}

// Short gets every Node again each minute, from a factory behind a wrapper.
type Short struct{ base }

func RunShort(kube kubernetes.Interface) {
	r := &Short{newBase(kube)}
	nodes(kube, time.Minute).Informer().AddEventHandler(r.handler())
	worker.Run(r.queue, 3, r.sync, nil)
}

func (r *Short) sync(key string) error {
	if _, err := r.kube.CoreV1().ConfigMaps("records").Create(context.TODO(), &corev1.ConfigMap{}, metav1.CreateOptions{}); err != nil {
		return nil
	}
	return nil
}

// Long would wait half a day.
type Long struct{ base }

func RunLong(kube kubernetes.Interface) {
	r := &Long{newBase(kube)}
	nodes(kube, 12*time.Hour).Informer().AddEventHandler(r.handler())
	worker.Run(r.queue, 3, r.sync, nil)
}

func (r *Long) sync(key string) error {
	if _, err := r.kube.CoreV1().ConfigMaps("records").Create(context.TODO(), &corev1.ConfigMap{}, metav1.CreateOptions{}); err != nil { // want `forgottenerror/stops`
		return nil
	}
	return nil
}

// Filtered drops the resync in its handler.
type Filtered struct{ base }

func RunFiltered(kube kubernetes.Interface) {
	r := &Filtered{newBase(kube)}
	nodes(kube, time.Minute).Informer().AddEventHandler(r.changesOnly())
	worker.Run(r.queue, 3, r.sync, nil)
}

func (r *Filtered) sync(key string) error {
	if _, err := r.kube.CoreV1().ConfigMaps("records").Create(context.TODO(), &corev1.ConfigMap{}, metav1.CreateOptions{}); err != nil { // want `forgottenerror/stops`
		return nil
	}
	return nil
}

// OptsOut turns the resync off for its handler.
type OptsOut struct{ base }

func RunOptsOut(kube kubernetes.Interface) {
	r := &OptsOut{newBase(kube)}
	nodes(kube, time.Minute).Informer().AddEventHandlerWithResyncPeriod(r.handler(), 0)
	worker.Run(r.queue, 3, r.sync, nil)
}

func (r *OptsOut) sync(key string) error {
	if _, err := r.kube.CoreV1().ConfigMaps("records").Create(context.TODO(), &corev1.ConfigMap{}, metav1.CreateOptions{}); err != nil { // want `forgottenerror/stops`
		return nil
	}
	return nil
}

// Flagged takes its period from a flag.
type Flagged struct{ base }

func RunFlagged(kube kubernetes.Interface) {
	r := &Flagged{newBase(kube)}
	resync := flag.Duration("resync", 2*time.Minute, "how often to look again")
	nodes(kube, *resync).Informer().AddEventHandler(r.handler())
	worker.Run(r.queue, 3, r.sync, nil)
}

func (r *Flagged) sync(key string) error {
	if _, err := r.kube.CoreV1().ConfigMaps("records").Create(context.TODO(), &corev1.ConfigMap{}, metav1.CreateOptions{}); err != nil {
		return nil
	}
	return nil
}

// Configured takes its period from its caller.
type Configured struct{ base }

func RunConfigured(kube kubernetes.Interface, resync time.Duration) {
	r := &Configured{newBase(kube)}
	nodes(kube, resync).Informer().AddEventHandler(r.handler())
	worker.Run(r.queue, 3, r.sync, nil)
}

func (r *Configured) sync(key string) error {
	if _, err := r.kube.CoreV1().ConfigMaps("records").Create(context.TODO(), &corev1.ConfigMap{}, metav1.CreateOptions{}); err != nil {
		return nil
	}
	return nil
}

// Swept has a timer that adds its keys.
type Swept struct{ base }

func RunSwept(kube kubernetes.Interface, keys func() []string) {
	r := &Swept{newBase(kube)}
	nodes(kube, 0).Informer().AddEventHandler(r.handler())
	go wait.Until(func() {
		for _, key := range keys() {
			r.queue.Add(key)
		}
	}, time.Minute, nil)
	worker.Run(r.queue, 3, r.sync, nil)
}

func (r *Swept) sync(key string) error {
	if _, err := r.kube.CoreV1().ConfigMaps("records").Create(context.TODO(), &corev1.ConfigMap{}, metav1.CreateOptions{}); err != nil {
		return nil
	}
	return nil
}

// SweptDaily has one that is too slow.
type SweptDaily struct{ base }

func RunSweptDaily(kube kubernetes.Interface, keys func() []string) {
	r := &SweptDaily{newBase(kube)}
	nodes(kube, 0).Informer().AddEventHandler(r.handler())
	go wait.Until(func() {
		for _, key := range keys() {
			r.queue.Add(key)
		}
	}, 24*time.Hour, nil)
	worker.Run(r.queue, 3, r.sync, nil)
}

func (r *SweptDaily) sync(key string) error {
	if _, err := r.kube.CoreV1().ConfigMaps("records").Create(context.TODO(), &corev1.ConfigMap{}, metav1.CreateOptions{}); err != nil { // want `forgottenerror/stops`
		return nil
	}
	return nil
}

// Listed looks its key up among the Nodes, which shows whose resync brings it back.
type Listed struct {
	base
	nodes corelisters.NodeLister
}

func RunListed(kube kubernetes.Interface) {
	informer := nodes(kube, *flag.Duration("node-resync", 2*time.Minute, "how often to look again"))
	r := &Listed{newBase(kube), informer.Lister()}
	informer.Informer().AddEventHandler(r.handler())
	worker.Run(r.queue, 3, r.sync, nil)
}

func (r *Listed) sync(key string) error {
	if _, err := r.nodes.Get(key); err != nil {
		return nil
	}
	if _, err := r.kube.CoreV1().ConfigMaps("records").Create(context.TODO(), &corev1.ConfigMap{}, metav1.CreateOptions{}); err != nil {
		return nil
	}
	return nil
}
