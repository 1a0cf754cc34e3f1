// Package tested has a fix that imports a package under a name which its test declares.
package tested

import corev1 "k8s.io/api/core/v1"

func (n Names) forget(gone any) {
	delete(n, gone.(*corev1.Pod).Name)
}
