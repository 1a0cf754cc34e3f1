// Package shared holds wrappers, which are no controllers themselves.
package shared

import (
	"context"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// Work is a reconciler of objects that begins its own wiring.
type Work[T client.Object] interface {
	Apply(context.Context, T) error
	Begin(ctrl.Manager) *builder.Builder
}

type Wrapper[T client.Object] struct {
	client.Client
	New  func() T
	Work Work[T]
}

func (w *Wrapper[T]) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	object := w.New()
	if err := w.Get(ctx, req.NamespacedName, object); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, w.Work.Apply(ctx, object)
}

func (w *Wrapper[T]) Setup(mgr ctrl.Manager) error { return w.Work.Begin(mgr).Complete(w) }

// Probed asks a server before each pass of the reconciler in it.
type Probed struct{ Inner reconcile.Reconciler }

func (p *Probed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if _, err := http.Head("http://example.com/ready"); err != nil {
		return ctrl.Result{}, err
	}
	return p.Inner.Reconcile(ctx, req)
}

// Worker drains a queue of its own.
type Worker interface {
	Add(key string)
	Run()
}

type worker struct {
	queue workqueue.TypedRateLimitingInterface[string]
	sync  func(string) error
}

func NewWorker(sync func(string) error) Worker {
	return &worker{workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), sync}
}

func (w *worker) Add(key string) { w.queue.Add(key) }

func (w *worker) Run() { go wait.Forever(w.next, time.Second) }

func (w *worker) next() {
	key, quit := w.queue.Get()
	if quit {
		return
	}
	defer w.queue.Done(key)
	if w.sync(key) != nil {
		w.queue.AddRateLimited(key)
		return
	}
	w.queue.Forget(key)
}

// Runner is started by StartAll alone.
type Runner interface {
	watch()
	work()
}

type runner struct {
	*worker
	informer cache.SharedInformer
}

func NewRunner(informer cache.SharedInformer, sync func(string) error) Runner {
	return &runner{NewWorker(sync).(*worker), informer}
}

func (r *runner) watch() {
	r.informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) { r.Add("all") }})
}

func (r *runner) work() { r.Run() }

func StartAll(runners ...Runner) {
	for _, r := range runners {
		r.watch()
		r.work()
	}
}

// Logged passes events on to a handler.
type Logged struct{ Next cache.ResourceEventHandler }

func (l Logged) OnAdd(obj any, initial bool) { l.Next.OnAdd(obj, initial) }
func (l Logged) OnUpdate(before, after any)  { l.Next.OnUpdate(before, after) }
func (l Logged) OnDelete(obj any)            { l.Next.OnDelete(obj) }
