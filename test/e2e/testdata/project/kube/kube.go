// Package kube is two imports away from the controller, so a trace into it needs facts.
package kube

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Save(ctx context.Context, c client.Client, object client.Object) error {
	return c.Update(ctx, object)
}
