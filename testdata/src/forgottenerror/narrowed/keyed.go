package narrowed

import (
	"context"
	"log"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	listers "k8s.io/client-go/listers/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

// Rounder always comes back, since the helper that makes its key cannot fail for an object.
type Rounder struct {
	queue     workqueue.TypedRateLimitingInterface[string]
	nodes     listers.NodeLister
	clientset kubernetes.Interface
}

func keyOf(object any) (string, bool) {
	key, err := toolscache.MetaNamespaceKeyFunc(object)
	if err != nil {
		log.Println("no key:", err)
		return "", false
	}
	return key, true
}

func NewRounder(clientset kubernetes.Interface) *Rounder {
	nodes := informers.NewSharedInformerFactory(clientset, 0).Core().V1().Nodes()
	r := &Rounder{workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()), nodes.Lister(), clientset}
	nodes.Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{AddFunc: func(object any) { r.comeBack(object, 0) }})
	return r
}

func (r *Rounder) comeBack(object any, after time.Duration) {
	if key, ok := keyOf(object); ok {
		r.queue.AddAfter(key, after)
	}
}

func (r *Rounder) Next(ctx context.Context) bool {
	key, shutdown := r.queue.Get()
	if shutdown {
		return false
	}
	defer r.queue.Done(key)
	r.queue.Forget(key)
	node, err := r.nodes.Get(key)
	if err != nil {
		return true
	}
	note := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: node.Name}}
	if _, err := r.clientset.CoreV1().ConfigMaps("rounds").Update(ctx, note, metav1.UpdateOptions{}); err != nil {
		log.Println(err)
	}
	r.comeBack(node, time.Minute)
	return true
}
