// Package defaults writes through its arguments, which is right until a caller passes a cached object.
package defaults

import corev1 "k8s.io/api/core/v1"

func Apply(spec *corev1.PodSpec) {
	if spec.SchedulerName == "" {
		spec.SchedulerName = "default"
	}
}
