// Package steps writes for a controller in another package.
package steps

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Expose(ctx context.Context, c client.Client) error {
	if err := c.Create(ctx, &corev1.Service{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "creating the service")
	}
	return nil
}

func Deploy(ctx context.Context, c client.Client) error { return c.Create(ctx, &appsv1.Deployment{}) }

// IgnoreConflict does not do what its name says.
func IgnoreConflict(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("expected: %w", err)
}
