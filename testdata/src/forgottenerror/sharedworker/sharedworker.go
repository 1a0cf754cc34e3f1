// Package sharedworker hands its work to the workers of another package.
package sharedworker

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"example.com/fixtures/src/forgottenerror/sharedworker/loop"
)

type Careless struct{ kube kubernetes.Interface }

func RunCareless(kube kubernetes.Interface) {
	c, queue := &Careless{kube}, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
	informers.NewSharedInformerFactory(kube, 0).Core().V1().Pods().Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: func(pod any) { queue.Add(pod.(*corev1.Pod).Name) },
	})
	for loop.Careless(queue, c.sync) { // want `the error of the Create of the ConfigMap`
	}
}

func (c *Careless) sync(key string) error {
	_, err := c.kube.CoreV1().ConfigMaps("system").Create(context.TODO(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: key}}, metav1.CreateOptions{})
	return err
}

type Careful struct{ kube kubernetes.Interface }

func RunCareful(kube kubernetes.Interface) {
	c, queue := &Careful{kube}, workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
	informers.NewSharedInformerFactory(kube, 0).Core().V1().Pods().Informer().AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: func(pod any) { queue.Add(pod.(*corev1.Pod).Name) },
	})
	for loop.Careful(queue, c.sync) {
	}
}

func (c *Careful) sync(key string) error {
	_, err := c.kube.CoreV1().ConfigMaps("system").Create(context.TODO(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: key}}, metav1.CreateOptions{})
	return err
}
