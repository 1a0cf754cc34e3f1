// Package informers holds client-go controllers that wait for a claim to be bound.
package informers

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	appslisters "k8s.io/client-go/listers/apps/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
)

type base struct {
	kube   kubernetes.Interface
	queue  workqueue.TypedRateLimitingInterface[cache.ObjectName]
	sets   appslisters.StatefulSetLister
	claims corelisters.PersistentVolumeClaimLister
}

func newBase(kube kubernetes.Interface, factory informers.SharedInformerFactory) *base {
	b := &base{
		kube:   kube,
		queue:  workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[cache.ObjectName]()),
		sets:   factory.Apps().V1().StatefulSets().Lister(),
		claims: factory.Core().V1().PersistentVolumeClaims().Lister(),
	}
	factory.Apps().V1().StatefulSets().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: b.enqueue, UpdateFunc: b.enqueueNew})
	return b
}

func (b *base) enqueue(object any) {
	if name, err := cache.ObjectToName(object); err == nil {
		b.queue.Add(name)
	}
}

func (b *base) enqueueNew(_, object any) { b.enqueue(object) }

func (b *base) work(ctx context.Context, handle func(context.Context, cache.ObjectName) error) bool {
	name, shutdown := b.queue.Get()
	if shutdown {
		return false
	}
	defer b.queue.Done(name)
	if err := handle(ctx, name); err != nil {
		b.queue.AddRateLimited(name)
		return true
	}
	b.queue.Forget(name)
	return true
}

func (b *base) isBound(name cache.ObjectName) (bool, error) {
	if _, err := b.sets.StatefulSets(name.Namespace).Get(name.Name); err != nil {
		return false, err
	}
	claim, err := b.claims.PersistentVolumeClaims(name.Namespace).Get(name.Name)
	if err != nil {
		return false, err
	}
	return claim.Status.Phase == corev1.ClaimBound, nil
}

func (b *base) expose(ctx context.Context, name cache.ObjectName) error {
	_, err := b.kube.CoreV1().Services(name.Namespace).Create(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: name.Name}}, metav1.CreateOptions{})
	return err
}

// NoHandler has an informer on claims, but only for its lister.
type NoHandler struct{ *base }

func RunNoHandler(ctx context.Context, kube kubernetes.Interface) {
	c := NoHandler{newBase(kube, informers.NewSharedInformerFactory(kube, 0))}
	for c.work(ctx, c.sync) {
	}
}

func (c NoHandler) sync(ctx context.Context, name cache.ObjectName) error {
	bound, err := c.isBound(name)
	if err != nil {
		return err
	}
	if !bound {
		return nil // want `PersistentVolumeClaim`
	}
	return c.expose(ctx, name)
}

// Idle has a handler that never enqueues.
type Idle struct{ *base }

func RunIdle(ctx context.Context, kube kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(kube, 0)
	c := Idle{newBase(kube, factory)}
	factory.Core().V1().PersistentVolumeClaims().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		UpdateFunc: func(_, _ any) { ctrl.Log.Info("a claim changed") },
	})
	for c.work(ctx, c.sync) {
	}
}

func (c Idle) sync(ctx context.Context, name cache.ObjectName) error {
	bound, err := c.isBound(name)
	if err != nil {
		return err
	}
	if !bound {
		return nil // want `PersistentVolumeClaim`
	}
	return c.expose(ctx, name)
}

type Handled struct{ *base }

func RunHandled(ctx context.Context, kube kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(kube, 0)
	c := Handled{newBase(kube, factory)}
	factory.Core().V1().PersistentVolumeClaims().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: c.enqueue, UpdateFunc: c.enqueueNew})
	for c.work(ctx, c.sync) {
	}
}

func (c Handled) sync(ctx context.Context, name cache.ObjectName) error {
	bound, err := c.isBound(name)
	if err != nil {
		return err
	}
	if !bound {
		return nil
	}
	return c.expose(ctx, name)
}

// Timer hands the key to a timer before it returns.
type Timer struct{ *base }

func RunTimer(ctx context.Context, kube kubernetes.Interface) {
	c := Timer{newBase(kube, informers.NewSharedInformerFactory(kube, 0))}
	for c.work(ctx, c.sync) {
	}
}

func (c Timer) sync(ctx context.Context, name cache.ObjectName) error {
	bound, err := c.isBound(name)
	if err != nil {
		return err
	}
	if !bound {
		c.queue.AddAfter(name, time.Minute)
		return nil
	}
	return c.expose(ctx, name)
}

// Hooked tells a hook of every pass, which is none of the pass's work.
type Hooked struct {
	*base
	observe func(error)
}

func RunHooked(ctx context.Context, kube kubernetes.Interface, observe func(error)) {
	c := Hooked{newBase(kube, informers.NewSharedInformerFactory(kube, 0)), observe}
	for c.next(ctx) {
	}
}

func (c Hooked) next(ctx context.Context) bool {
	name, shutdown := c.queue.Get()
	if shutdown {
		return false
	}
	defer c.queue.Done(name)
	err := c.sync(ctx, name)
	c.observe(err)
	if err != nil {
		c.queue.AddRateLimited(name)
		return true
	}
	c.queue.Forget(name)
	return true
}

func (c Hooked) sync(ctx context.Context, name cache.ObjectName) error {
	bound, err := c.isBound(name)
	if err != nil {
		return err
	}
	if !bound {
		return nil // want `PersistentVolumeClaim`
	}
	return c.expose(ctx, name)
}
