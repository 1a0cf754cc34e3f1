// Package after is the machine controller's fix: it adds the key again with a delay.
package after

import (
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	appslisters "k8s.io/client-go/listers/apps/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/worker"
)

const finalizer = "example.com/machine"

type Controller struct {
	kube         kubernetes.Interface
	sets         appslisters.StatefulSetLister
	machineQueue workqueue.TypedRateLimitingInterface[string]
}

func Run(kube kubernetes.Interface, stop <-chan struct{}) {
	sets := informers.NewSharedInformerFactory(kube, 12*time.Hour).Apps().V1().StatefulSets()
	c := &Controller{kube, sets.Lister(), workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	sets.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{UpdateFunc: c.updated})
	worker.Run(c.machineQueue, 15, c.sync, stop)
}

func (c *Controller) updated(before, after any) {
	old, set := before.(*appsv1.StatefulSet), after.(*appsv1.StatefulSet)
	if old.Generation == set.Generation {
		return
	}
	c.machineQueue.Add(set.Name)
}

func (c *Controller) sync(key string) error {
	ctx := context.Background()
	set, err := c.sets.StatefulSets("machines").Get(key)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	if !slices.Contains(set.Finalizers, finalizer) {
		period, _ := c.protect(ctx, set)
		c.machineQueue.AddAfter(key, period)
		return nil
	}
	_, err = c.kube.CoreV1().Pods("machines").Create(ctx, &corev1.Pod{}, metav1.CreateOptions{})
	if err != nil {
		c.machineQueue.AddAfter(key, time.Minute)
	}
	return nil
}

// protect says when to come back.
func (c *Controller) protect(ctx context.Context, set *appsv1.StatefulSet) (time.Duration, error) {
	set = set.DeepCopy()
	set.Finalizers = append(set.Finalizers, finalizer)
	if _, err := c.kube.AppsV1().StatefulSets("machines").Update(ctx, set, metav1.UpdateOptions{}); err != nil {
		return 5 * time.Second, err
	}
	return time.Second, nil
}
