// Package wrangler has handlers on wrangler's shared controllers.
package wrangler

import (
	"context"
	"time"

	corecontrollers "github.com/rancher/wrangler/v3/pkg/generated/controllers/core/v1"
	"github.com/rancher/wrangler/v3/pkg/generic"
	"github.com/rancher/wrangler/v3/pkg/relatedresource"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/klog/v2"
)

type handlers struct {
	services corecontrollers.ServiceController
	pods     corecontrollers.PodClient
	secrets  corecontrollers.SecretCache
	configs  corecontrollers.ConfigMapCache
}

// wired: expose handlers.expose Service: for Service, watches ConfigMap
// wired: withdraw handlers.withdraw Service: for Service, watches ConfigMap
// wired: drain handlers.drain Node: for Node, source
func Register(ctx context.Context, core corecontrollers.Interface) {
	h := &handlers{core.Service(), core.Pod(), core.Secret().Cache(), core.ConfigMap().Cache()}
	core.Service().OnChange(ctx, "expose", h.expose)
	core.Service().OnRemove(ctx, "withdraw", h.withdraw)
	relatedresource.Watch(ctx, "configs", sameName, core.Service(), core.ConfigMap())
	corecontrollers.RegisterNodeStatusHandler(ctx, core.Node(), "Drained", "drain", h.drain)
	go func() { core.Node().Enqueue("first") }()
}

func sameName(namespace, name string, _ runtime.Object) ([]relatedresource.Key, error) {
	return []relatedresource.Key{{Namespace: namespace, Name: name}}, nil
}

func (h *handlers) expose(_ string, service *corev1.Service) (*corev1.Service, error) {
	if service == nil {
		return nil, nil
	}
	if _, err := h.configs.Get(service.Namespace, service.Name); apierrors.IsNotFound(err) {
		return service, nil
	}
	if _, err := h.secrets.Get(service.Namespace, service.Name); apierrors.IsNotFound(err) {
		return service, nil // want `while the Secret is missing, but nothing watches Secrets.*EnqueueAfter`
	}
	if _, err := h.pods.Create(&corev1.Pod{}); err != nil {
		h.services.EnqueueAfter(service.Namespace, service.Name, time.Second)
		return service, generic.ErrSkip
	}
	if err := h.pods.Delete(service.Namespace, "old", &metav1.DeleteOptions{}); err != nil { // want `Delete of the Pod`
		return service, generic.ErrSkip
	}
	_, err := h.pods.Create(&corev1.Pod{})
	return service, err
}

func (h *handlers) withdraw(_ string, service *corev1.Service) (*corev1.Service, error) {
	if err := h.pods.Delete(service.Namespace, service.Name, &metav1.DeleteOptions{}); err != nil { // want `finalizer`
		klog.Error(err)
	}
	return service, nil
}

func (h *handlers) drain(node *corev1.Node, status corev1.NodeStatus) (corev1.NodeStatus, error) {
	status.Phase = corev1.NodeTerminated
	_, err := h.pods.Create(&corev1.Pod{Spec: corev1.PodSpec{NodeName: node.Name}})
	return status, err
}
