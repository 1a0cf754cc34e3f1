package fix

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/workqueue"
)

type Worker struct {
	client kubernetes.Interface
	queue  workqueue.TypedRateLimitingInterface[string]
}

func (w *Worker) Next(ctx context.Context) bool {
	key, shutdown := w.queue.Get()
	if shutdown {
		return false
	}
	defer w.queue.Done(key)
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: key}}
	if _, err := w.client.CoreV1().Nodes().Update(ctx, node, metav1.UpdateOptions{}); err != nil { // want `ends in Forget`
		w.queue.Forget(key)
		return true
	}
	w.queue.Forget(key)
	return true
}
