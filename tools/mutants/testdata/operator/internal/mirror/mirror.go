package mirror

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

func Run(ctx context.Context, clientset kubernetes.Interface) {
	queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[cache.ObjectName]())
	factory := informers.NewSharedInformerFactoryWithOptions(clientset, 0,
		informers.WithTweakListOptions(func(o *metav1.ListOptions) { o.LabelSelector = "app=archiver" }))
	factory.Core().V1().Pods().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(pod any) {
		queue.Add(cache.MetaObjectToName(pod.(metav1.Object)))
	}})
	factory.Start(ctx.Done())
	for work(ctx, clientset, queue) {
	}
}

func work(ctx context.Context, clientset kubernetes.Interface, queue workqueue.TypedRateLimitingInterface[cache.ObjectName]) bool {
	key, isShutDown := queue.Get()
	if isShutDown {
		return false
	}
	defer queue.Done(key)
	pods := clientset.CoreV1().Pods(key.Namespace)
	pod, err := pods.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		queue.AddAfter(key, time.Second)
		return true
	}
	if pod.Status.PodIP == "" {
		queue.AddAfter(key, time.Second)
		return true
	}
	pod.Status.Message = pod.Status.PodIP
	if _, err := pods.UpdateStatus(ctx, pod, metav1.UpdateOptions{}); err != nil {
		queue.AddRateLimited(key)
	}
	return true
}
