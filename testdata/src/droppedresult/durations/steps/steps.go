// Package steps holds steps that say how long to wait.
package steps

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

func Default(ctx context.Context, c client.Client, widget *api.Widget) (time.Duration, error) {
	widget.Spec.Image = "default"
	if err := c.Update(ctx, widget); apierrors.IsConflict(err) {
		return 2 * time.Second, nil
	} else if err != nil {
		return 0, err
	}
	return 0, nil
}

// Age is a duration that asks for nothing.
func Age(ctx context.Context, c client.Client, key client.ObjectKey) (time.Duration, error) {
	var gadget api.Gadget
	if err := c.Get(ctx, key, &gadget); err != nil {
		return 0, err
	}
	return time.Since(gadget.CreationTimestamp.Time), nil
}
