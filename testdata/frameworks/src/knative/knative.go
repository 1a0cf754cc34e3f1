// Package knative has controllers on knative/pkg.
package knative

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"knative.dev/pkg/client/injection/kube/reconciler/core/v1/service"
	"knative.dev/pkg/controller"
	"knative.dev/pkg/reconciler"
)

type Reconciler struct {
	secrets corelisters.SecretLister
	kube    kubernetes.Interface
}

// wired: service Reconciler.ReconcileKind Service: for Service, watches Pod, watches ConfigMap
func NewController(ctx context.Context, services coreinformers.ServiceInformer, pods coreinformers.PodInformer, configs coreinformers.ConfigMapInformer, r *Reconciler) *controller.Impl {
	impl := service.NewImpl(ctx, r)
	services.Informer().AddEventHandler(controller.HandleAll(impl.Enqueue))
	pods.Informer().AddEventHandler(cache.FilteringResourceEventHandler{
		FilterFunc: controller.FilterControllerGVK(corev1.SchemeGroupVersion.WithKind("Service")),
		Handler:    controller.HandleAll(impl.EnqueueControllerOf),
	})
	configs.Informer().AddEventHandler(controller.HandleAll(impl.EnqueueLabelOfNamespaceScopedResource("", "service")))
	return impl
}

func (r *Reconciler) ReconcileKind(ctx context.Context, svc *corev1.Service) reconciler.Event {
	if _, err := r.secrets.Secrets(svc.Namespace).Get(svc.Name); apierrors.IsNotFound(err) {
		return nil // want `while the Secret is missing, but nothing watches Secrets.*NewRequeueAfter`
	}
	if _, err := r.kube.CoreV1().Pods(svc.Namespace).Create(ctx, &corev1.Pod{}, metav1.CreateOptions{}); err != nil { // want `Create of the Pod is returned as terminal`
		return reconciler.NewEvent(corev1.EventTypeWarning, "Failed", "creating the pod: %v", err)
	}
	if _, err := r.kube.CoreV1().ConfigMaps(svc.Namespace).Create(ctx, &corev1.ConfigMap{}, metav1.CreateOptions{}); err != nil {
		// A wrapped event is retried.
		return fmt.Errorf("%w", reconciler.NewEvent(corev1.EventTypeWarning, "Failed", "creating the config: %v", err))
	}
	return nil
}
