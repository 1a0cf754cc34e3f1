// Package otherkind holds controllers with a watch whose kind their caller picks.
package otherkind

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/worker"
)

// Managed gets no event from a failure, whatever it watches.
type Managed struct{ client.Client }

func (r *Managed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &corev1.Service{}); err != nil { // want `forgottenerror/stops`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

func Setup(mgr ctrl.Manager, source client.Object) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(source).
		Complete(reconcile.AsReconciler(mgr.GetClient(), &Managed{mgr.GetClient()}))
}

// Resynced gets its keys again from that watch.
type Resynced struct {
	kube  kubernetes.Interface
	queue workqueue.TypedRateLimitingInterface[string]
}

func (r *Resynced) enqueue(object any) {
	if key, err := toolscache.MetaNamespaceKeyFunc(object); err == nil {
		r.queue.Add(key)
	}
}

func (r *Resynced) sync(key string) error {
	if _, err := r.kube.CoreV1().Namespaces().Create(context.Background(), &corev1.Namespace{}, metav1.CreateOptions{}); err != nil {
		return nil
	}
	return nil
}

func Run(kube kubernetes.Interface, untyped dynamic.Interface, source schema.GroupVersionResource) {
	r := &Resynced{kube, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	informers.NewSharedInformerFactory(kube, 0).Core().V1().Nodes().Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{AddFunc: r.enqueue})
	dynamicinformer.NewDynamicSharedInformerFactory(untyped, time.Minute).ForResource(source).Informer().
		AddEventHandler(toolscache.ResourceEventHandlerFuncs{UpdateFunc: func(_, object any) { r.enqueue(object) }})
	worker.Run(r.queue, 3, r.sync, nil)
}

// Generic reconciles whatever kind its caller picks.
type Generic struct {
	client.Client
	Blank client.Object
}

func (r *Generic) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Get(ctx, req.NamespacedName, r.Blank.DeepCopyObject().(client.Object)); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Create(ctx, &corev1.Service{}); err != nil { // want `forgottenerror/stops`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

func (r *Generic) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(r.Blank).Complete(r)
}
