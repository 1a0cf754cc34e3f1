// Package singleton holds a worker that has one key for all that it installs.
package singleton

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type installer struct {
	kube     kubernetes.Interface
	queue    workqueue.TypedRateLimitingInterface[string]
	accounts corelisters.ServiceAccountLister
	settings corelisters.ConfigMapLister
}

func Run(ctx context.Context, kube kubernetes.Interface) {
	core := informers.NewSharedInformerFactory(kube, 0).Core().V1()
	i := &installer{
		kube: kube, queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()),
		accounts: core.ServiceAccounts().Lister(), settings: core.ConfigMaps().Lister(),
	}
	install := func(any) { i.queue.Add("install") }
	core.Namespaces().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: install})
	for i.next(ctx) {
	}
}

func (i *installer) next(ctx context.Context) bool {
	key, isShutDown := i.queue.Get()
	defer i.queue.Done(key)
	if i.install(ctx) != nil {
		i.queue.AddRateLimited(key)
	}
	return !isShutDown
}

func (i *installer) install(ctx context.Context) error {
	settings, err := i.settings.ConfigMaps("system").Get("settings") // want `unwatchedchild/input: the object reads ConfigMaps that nothing watches`
	if err != nil {
		return err
	}
	if _, err = i.accounts.ServiceAccounts("system").Get("agent"); apierrors.IsNotFound(err) {
		account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: "agent", Labels: settings.Data}}
		_, err = i.kube.CoreV1().ServiceAccounts("system").Create(ctx, account, metav1.CreateOptions{}) // want `unwatchedchild/unowned: the object makes ServiceAccounts that nothing watches`
	}
	return err
}
