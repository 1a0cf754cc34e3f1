package capped

import (
	"context"
	"errors"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

// Rearms sets its timer after an error too. Only a second, unrelated one skips that.
type Rearms struct{ *base }

func RunRearms(ctx context.Context, kube kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(kube, 0)
	c := Rearms{newBase(kube, factory)}
	factory.Apps().V1().StatefulSets().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: c.enqueue, UpdateFunc: c.enqueueChanged})
	for c.next(ctx) {
	}
}

func (c Rearms) next(ctx context.Context) bool {
	key, shutdown := c.queue.Get()
	if shutdown {
		return false
	}
	defer c.queue.Done(key)
	if err := c.run(ctx, key); err != nil && c.queue.NumRequeues(key) < 5 {
		c.queue.AddRateLimited(key)
		return true
	}
	c.queue.Forget(key)
	return true
}

func (c Rearms) run(ctx context.Context, key cache.ObjectName) error {
	set, err := c.sets.StatefulSets(key.Namespace).Get(key.Name)
	if err != nil {
		return nil
	}
	unfinished := c.step(ctx, key)
	period, err := periodOf(set)
	if err != nil {
		return err
	}
	c.queue.AddAfter(key, period)
	return unfinished
}

func (c Rearms) step(ctx context.Context, key cache.ObjectName) error {
	if _, err := c.kube.CoreV1().Services(key.Namespace).Create(ctx, &corev1.Service{}, metav1.CreateOptions{}); err != nil {
		return err
	}
	return errors.New("there is more to do")
}

func periodOf(set *appsv1.StatefulSet) (time.Duration, error) {
	if set.Annotations["schedule"] != "hourly" {
		return 0, errors.New("no such schedule")
	}
	return time.Hour, nil
}
