package resources

import (
	corev1 "k8s.io/api/core/v1"
)

// Service is not at fault by itself: a caller may sort the ports, or only create it.
func Service(ports map[string]int32) *corev1.Service {
	service := &corev1.Service{}
	for name, port := range ports {
		service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{Name: name, Port: port})
	}
	return service
}
