// Package narrowed uses its queues through interfaces that have only the methods which a helper needs.
package narrowed

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

func offer(inbox interface{ Add(string) }, object any) {
	if node, ok := object.(*corev1.Node); ok {
		inbox.Add(node.Name)
	}
}

// Sweeper's only handler is in view, so nothing else can bring the key back.
type Sweeper struct {
	queue     workqueue.TypedRateLimitingInterface[string]
	clientset kubernetes.Interface
}

func NewSweeper(clientset kubernetes.Interface) *Sweeper {
	s := &Sweeper{workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), clientset}
	informers.NewSharedInformerFactory(clientset, 0).Core().V1().Nodes().Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: func(object any) { offer(s.queue, object) },
	})
	return s
}

func (s *Sweeper) Next(ctx context.Context) bool {
	key, shutdown := s.queue.Get()
	if shutdown {
		return false
	}
	defer s.queue.Done(key)
	marker := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: key}}
	if _, err := s.clientset.CoreV1().ConfigMaps("swept").Create(ctx, marker, metav1.CreateOptions{}); err != nil { // want `nothing retries`
		return true
	}
	s.queue.Forget(key)
	return true
}

type backOff interface {
	AddRateLimited(string)
	Forget(string)
}

func settle(tries backOff, key string, err error) {
	if err != nil {
		tries.AddRateLimited(key)
		return
	}
	tries.Forget(key)
}

// Painter retries its first write through such an interface, and not its second.
type Painter struct {
	queue     workqueue.TypedRateLimitingInterface[string]
	clientset kubernetes.Interface
}

func NewPainter(clientset kubernetes.Interface) *Painter {
	p := &Painter{workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), clientset}
	informers.NewSharedInformerFactory(clientset, 0).Core().V1().Nodes().Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: func(object any) { p.queue.Add(object.(*corev1.Node).Name) },
	})
	return p
}

func (p *Painter) Next(ctx context.Context) bool {
	key, shutdown := p.queue.Get()
	if shutdown {
		return false
	}
	defer p.queue.Done(key)
	settle(p.queue, key, p.paint(ctx, key))
	return true
}

func (p *Painter) paint(ctx context.Context, key string) error {
	named := metav1.ObjectMeta{Name: key}
	if _, err := p.clientset.CoreV1().ConfigMaps("paint").Create(ctx, &corev1.ConfigMap{ObjectMeta: named}, metav1.CreateOptions{}); err != nil {
		return err
	}
	if _, err := p.clientset.CoreV1().Secrets("paint").Create(ctx, &corev1.Secret{ObjectMeta: named}, metav1.CreateOptions{}); err != nil { // want `nothing retries`
		return nil
	}
	return nil
}
