// Package tempting is the wrong fix for Gardener's machine controller: it returns nil on a
// conflict, although the update handler drops events of the same generation.
package tempting

import (
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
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
		set = set.DeepCopy()
		set.Finalizers = append(set.Finalizers, finalizer)
		_, err := c.kube.AppsV1().StatefulSets("machines").Update(ctx, set, metav1.UpdateOptions{})
		if apierrors.IsConflict(err) {
			return nil // want `conflict`
		}
		return err // want `finalizers`
	}
	_, err = c.kube.CoreV1().Pods("machines").Create(ctx, &corev1.Pod{}, metav1.CreateOptions{})
	return err
}
