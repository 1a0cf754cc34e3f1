package helpers

import (
	"context"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Persistently(work func() error) error { return retry.RetryOnConflict(retry.DefaultBackoff, work) }

func Save(ctx context.Context, c client.Client, object client.Object) error {
	return c.Update(ctx, object)
}

func Reload(ctx context.Context, c client.Client, object client.Object) error {
	return c.Get(ctx, client.ObjectKeyFromObject(object), object)
}

// Change may be given a function that reads the object, so it is judged where it is called.
func Change(ctx context.Context, c client.Client, object client.Object, change func()) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		change()
		return c.Update(ctx, object)
	})
}

func ChangeLatest(ctx context.Context, c client.Client, object client.Object, change func()) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := Reload(ctx, c, object); err != nil {
			return err
		}
		change()
		return c.Update(ctx, object)
	})
}
