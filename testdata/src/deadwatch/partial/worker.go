package partial

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"example.com/fixtures/src/api"
)

// Worker has an untyped informer, so only its assertions tell what it reconciles.
type Worker struct {
	kube    kubernetes.Interface
	widgets cache.SharedIndexInformer
	queue   workqueue.TypedRateLimitingInterface[string]
}

func NewWorker(kube kubernetes.Interface, widgets cache.SharedIndexInformer) (*Worker, error) {
	w := &Worker{kube: kube, widgets: widgets, queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	_, err := widgets.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: w.enqueue, UpdateFunc: w.onUpdate}) // want `deadwatch/partial: .* the pass reads Spec.Ref too`
	return w, err
}

func (w *Worker) enqueue(object any) {
	if key, err := cache.MetaNamespaceKeyFunc(object); err == nil {
		w.queue.Add(key)
	}
}

func (w *Worker) onUpdate(before, after any) {
	if before.(*api.Widget).Spec.Image != after.(*api.Widget).Spec.Image {
		w.enqueue(after)
	}
}

func (w *Worker) Next(ctx context.Context) bool {
	key, isOver := w.queue.Get()
	if isOver {
		return false
	}
	defer w.queue.Done(key)
	if err := w.sync(ctx, key); err != nil {
		w.queue.AddRateLimited(key)
		return true
	}
	w.queue.Forget(key)
	return true
}

func (w *Worker) sync(ctx context.Context, key string) error {
	stored, exists, err := w.widgets.GetIndexer().GetByKey(key)
	if err != nil || !exists {
		return err
	}
	widget := stored.(*api.Widget)
	settings := &corev1.ConfigMap{Data: map[string]string{"image": widget.Spec.Image, "ref": widget.Spec.Ref}}
	_, err = w.kube.CoreV1().ConfigMaps(widget.Namespace).Update(ctx, settings, metav1.UpdateOptions{})
	return err
}
