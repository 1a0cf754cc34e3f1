// Package steps drops two errors.
package steps

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Install(ctx context.Context, c client.Client) {
	if err := c.Create(ctx, &corev1.ConfigMap{}); err != nil {
		ctrl.Log.Error(err, "configuring")
	}
	if err := c.Create(ctx, &corev1.Service{}); err != nil {
		ctrl.Log.Error(err, "exposing")
	}
}
