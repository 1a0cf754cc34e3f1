// Package idle has update handlers that enqueue nothing.
package idle

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
}

type queue = workqueue.TypedRateLimitingInterface[ctrl.Request]

func (r *base) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var settings corev1.ConfigMap
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &settings); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Message = settings.Data["greeting"]
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func onCreate(_ context.Context, e event.CreateEvent, q queue) {
	q.Add(ctrl.Request{NamespacedName: client.ObjectKeyFromObject(e.Object)})
}

func Logs(mgr ctrl.Manager) error {
	onUpdate := func(ctx context.Context, e event.UpdateEvent, _ queue) {
		if e.ObjectOld.GetResourceVersion() != e.ObjectNew.GetResourceVersion() {
			ctrl.LoggerFrom(ctx).Info("settings changed")
		}
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.ConfigMap{}, handler.Funcs{CreateFunc: onCreate, UpdateFunc: onUpdate}). // want `deadwatch/idle: the update handler of ConfigMaps never enqueues`
		Complete(reconcile.AsReconciler(mgr.GetClient(), &base{mgr.GetClient()}))
}

// Ignores does not look at updates at all.
func Ignores(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.ConfigMap{}, handler.Funcs{CreateFunc: onCreate, UpdateFunc: func(context.Context, event.UpdateEvent, queue) {}}).
		Complete(reconcile.AsReconciler(mgr.GetClient(), &base{mgr.GetClient()}))
}

type Worker struct {
	kube    kubernetes.Interface
	keys    workqueue.TypedInterface[string]
	secrets corelisters.SecretLister
	updates int
}

func Start(ctx context.Context, kube kubernetes.Interface) {
	secrets := informers.NewSharedInformerFactory(kube, 0).Core().V1().Secrets()
	w := &Worker{kube: kube, keys: workqueue.NewTyped[string](), secrets: secrets.Lister()}
	secrets.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{ // want `deadwatch/idle: the update handler of Secrets`
		AddFunc: func(any) { w.keys.Add("all") },
		UpdateFunc: func(_, secret any) {
			if secret.(*corev1.Secret).Type == corev1.SecretTypeTLS {
				w.updates++
			}
		},
	})
	for w.next(ctx) {
	}
}

func (w *Worker) next(ctx context.Context) bool {
	key, isShutDown := w.keys.Get()
	defer w.keys.Done(key)
	if w.publish(ctx) != nil {
		w.keys.Add(key)
	}
	return !isShutDown
}

func (w *Worker) publish(ctx context.Context) error {
	authority, err := w.secrets.Secrets("system").Get("authority")
	if err != nil {
		return err
	}
	_, err = w.kube.CoreV1().Pods("system").Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Labels: authority.Labels}}, metav1.CreateOptions{})
	return err
}
