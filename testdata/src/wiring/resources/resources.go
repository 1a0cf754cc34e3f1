// Package resources has workers whose informers do not come from a typed factory's accessors.
package resources

import (
	"context"
	"os"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/informers"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"example.com/fixtures/src/wiring/resources/store"
)

type worker struct {
	kube  kubernetes.Interface
	queue workqueue.TypedRateLimitingInterface[string]
}

func (w *worker) next(sync func(string) error) bool {
	key, quit := w.queue.Get()
	if quit {
		return false
	}
	defer w.queue.Done(key)
	if sync(key) != nil {
		w.queue.AddRateLimited(key)
	}
	return true
}

func start(w *worker, sync func(string) error, informers ...cache.SharedIndexInformer) {
	w.queue = workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
	for _, informer := range informers {
		informer.AddEventHandler(cache.ResourceEventHandlerFuncs{UpdateFunc: func(_, _ any) { w.queue.Add("all") }})
	}
	for w.next(sync) {
	}
}

func (w *worker) built(string) error {
	return w.kube.CoreV1().Nodes().Delete(context.TODO(), "a", metav1.DeleteOptions{})
}

func (w *worker) generic(string) error {
	return w.kube.CoreV1().Nodes().Delete(context.TODO(), "b", metav1.DeleteOptions{})
}

func (w *worker) chosen(string) error {
	return w.kube.CoreV1().Nodes().Delete(context.TODO(), "c", metav1.DeleteOptions{})
}

// wired: queue worker.built -: watches Secret, watches Pod
func Built(kube kubernetes.Interface, factory informers.SharedInformerFactory) {
	w := &worker{kube: kube}
	secrets := factory.InformerFor(&corev1.Secret{}, func(kube kubernetes.Interface, period time.Duration) cache.SharedIndexInformer {
		return coreinformers.NewSecretInformer(kube, "system", period, nil)
	})
	start(w, w.built, secrets, coreinformers.NewFilteredPodInformer(kube, "system", time.Hour, nil, nil))
}

var services = schema.GroupVersionResource{Version: "v1", Resource: "services"}

// wired: queue worker.generic -: watches Service, watches ConfigMap
func Generic(kube kubernetes.Interface, factory dynamicinformer.DynamicSharedInformerFactory) {
	w := &worker{kube: kube}
	start(w, w.generic, factory.ForResource(services).Informer(), factory.ForResource(corev1.SchemeGroupVersion.WithResource("configmaps")).Informer())
}

// wired: queue worker.chosen -: watches, unresolved
func Chosen(kube kubernetes.Interface, factory dynamicinformer.DynamicSharedInformerFactory) {
	w := &worker{kube: kube}
	start(w, w.chosen, factory.ForResource(corev1.SchemeGroupVersion.WithResource(os.Getenv("RESOURCE"))).Informer())
}

func (w *worker) handed(string) error {
	return w.kube.CoreV1().Nodes().Delete(context.TODO(), "d", metav1.DeleteOptions{})
}

// wired: queue worker.handed -: watches Secret, watches, unresolved
func Handed(kube kubernetes.Interface, all *store.Store) {
	w := &worker{kube: kube}
	start(w, w.handed, all.Secrets, all.Either)
}

// Reloader gets its queue after its handlers.
type Reloader struct {
	kube  kubernetes.Interface
	queue workqueue.TypedRateLimitingInterface[string]
}

var watchable = map[string]runtime.Object{"secrets": &corev1.Secret{}, "configmaps": &corev1.ConfigMap{}}

func NewReloader(kube kubernetes.Interface, resource string) *Reloader {
	r := Reloader{kube: kube}
	cache.NewInformerWithOptions(cache.InformerOptions{ObjectType: watchable[resource], Handler: cache.ResourceEventHandlerFuncs{AddFunc: r.Add}})
	r.queue = workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
	return &r
}

func (r *Reloader) Add(any) { r.queue.Add("all") }

// wired: queue Reloader.Run -: watches Secret (no status), watches ConfigMap (no status)
func (r *Reloader) Run() {
	key, _ := r.queue.Get()
	defer r.queue.Done(key)
	if r.kube.CoreV1().Nodes().Delete(context.TODO(), "e", metav1.DeleteOptions{}) != nil {
		r.queue.AddRateLimited(key)
	}
}

// Tasks runs whatever was stored under a key.
type Tasks struct {
	queue workqueue.TypedRateLimitingInterface[string]
	tasks sync.Map
}

func (t *Tasks) Add(key string, task func() error) {
	t.tasks.Store(key, task)
	t.queue.Add(key)
}

// wired: queue Tasks.Next -: source, unresolved
func (t *Tasks) Next() bool {
	key, quit := t.queue.Get()
	if quit {
		return false
	}
	defer t.queue.Done(key)
	if task, ok := t.tasks.Load(key); ok && task.(func() error)() != nil {
		t.queue.AddRateLimited(key)
	}
	return true
}

// Sharder is set up by a framework, and by a helper for tests that nothing here calls.
type Sharder struct {
	kube  kubernetes.Interface
	queue workqueue.TypedRateLimitingInterface[string]
}

func (s *Sharder) Initialize(nodes coreinformers.NodeInformer) {
	s.queue = workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
	nodes.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{UpdateFunc: func(_, _ any) { s.queue.Add("all") }})
}

func newTestSharder(nodes coreinformers.NodeInformer) { new(Sharder).Initialize(nodes) }

// wired: resources Sharder.Run -: watches Node
func (s *Sharder) Run() {
	key, _ := s.queue.Get()
	defer s.queue.Done(key)
	if s.kube.CoreV1().Nodes().Delete(context.TODO(), "f", metav1.DeleteOptions{}) != nil {
		s.queue.AddRateLimited(key)
	}
}

type Notifier interface{ Notify(key string) }

// Batcher is told of work through an interface.
type Batcher struct {
	kube  kubernetes.Interface
	queue workqueue.TypedRateLimitingInterface[string]
}

func (b *Batcher) Notify(key string) { b.queue.Add(key) }

func Announce(nodes coreinformers.NodeInformer, to Notifier) {
	nodes.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) { to.Notify("node") }})
}

// wired: queue Batcher.Run -: source
func (b *Batcher) Run() {
	key, _ := b.queue.Get()
	defer b.queue.Done(key)
	if b.kube.CoreV1().Nodes().Delete(context.TODO(), "g", metav1.DeleteOptions{}) != nil {
		b.queue.AddRateLimited(key)
	}
}
