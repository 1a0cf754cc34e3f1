// Package adapter extends a controller that does not import it.
package adapter

import (
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

type Configs struct{}

func (*Configs) Extend(b *ctrl.Builder) { b.Owns(&corev1.ConfigMap{}) }
