package unstableorder

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"knative.dev/pkg/reconciler"
)

type Reconciler struct{ addresses map[string]bool }

func (r *Reconciler) ReconcileKind(_ context.Context, service *corev1.Service) reconciler.Event {
	var ingress []corev1.LoadBalancerIngress
	for address := range r.addresses { // want `unstableorder/plain: .* Status.LoadBalancer.Ingress of the Service`
		ingress = append(ingress, corev1.LoadBalancerIngress{IP: address})
	}
	service.Status.LoadBalancer.Ingress = ingress

	// The framework saves nothing but the status.
	service.Spec.ExternalIPs = nil
	for address := range r.addresses {
		service.Spec.ExternalIPs = append(service.Spec.ExternalIPs, address)
	}
	return nil
}
