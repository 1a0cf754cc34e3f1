package resources

import (
	corev1 "k8s.io/api/core/v1"
)

func Service(ports map[string]int32) *corev1.Service {
	service := &corev1.Service{}
	for name, port := range ports { // want `unstableorder/returned: .* Spec.Ports of the Service`
		service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{Name: name, Port: port})
	}
	return service
}

func Mounts(paths map[string]string) (mounts []corev1.VolumeMount) {
	for name, path := range paths { // want `unstableorder/returned: .* a list of VolumeMounts`
		mounts = append(mounts, corev1.VolumeMount{Name: name, MountPath: path})
	}
	return mounts
}

func Names(ports map[string]int32) (names []string) {
	for name := range ports {
		names = append(names, name)
	}
	return names
}

func All(services map[string]*corev1.Service) (all []*corev1.Service) {
	for _, service := range services {
		all = append(all, service)
	}
	return all
}
