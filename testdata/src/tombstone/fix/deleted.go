package fix

import (
	corev1 "k8s.io/api/core/v1"
)

func (c *Controller) deleted(gone any) {
	// Only pods matter.
	pod, ok := gone.(*corev1.Pod) // want `deletion is lost`
	if ok {
		c.queue.Add(pod.Name)
	}
}
