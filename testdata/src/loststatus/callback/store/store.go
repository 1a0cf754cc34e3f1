// Package store saves what a callback sets.
package store

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

func Change(ctx context.Context, c client.Client, key client.ObjectKey, set func(*api.Status)) error {
	var widget api.Widget
	if err := c.Get(ctx, key, &widget); err != nil {
		return err
	}
	set(&widget.Status)
	return c.Update(ctx, &widget)
}

func ChangeAll[T client.Object](ctx context.Context, c client.Client, object T, setters ...func(T)) error {
	changed := object.DeepCopyObject().(T)
	for _, set := range setters {
		set(changed)
	}
	return c.Patch(ctx, changed, client.MergeFrom(object))
}
