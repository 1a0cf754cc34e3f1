package patch

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

func Itself(ctx context.Context, c client.Client, widget *api.Widget) error {
	base := client.MergeFrom(widget) // want `the base given to MergeFrom is the object itself, so the patch is empty`
	widget.Status.Ready = true
	return c.Status().Patch(ctx, widget, base)
}

func CopiedLast(ctx context.Context, c client.Client, widget *api.Widget) error {
	widget.Labels["ready"] = "true"
	return c.Patch(ctx, widget, client.MergeFrom(widget.DeepCopy())) // want `the base given to MergeFrom is a copy made after the changes`
}

func CopiedFirst(ctx context.Context, c client.Client, widget *api.Widget) error {
	base := client.MergeFrom(widget.DeepCopy())
	widget.Status.Ready = true
	return c.Status().Patch(ctx, widget, base)
}

func EditsCopy(ctx context.Context, c client.Client, widget *api.Widget) error {
	changed := widget.DeepCopy()
	changed.Status.Ready = true
	return c.Status().Patch(ctx, changed, client.MergeFrom(widget))
}

func TwoMembers(ctx context.Context, c client.Client, versions []*api.Widget) error {
	return c.Patch(ctx, versions[1], client.MergeFrom(versions[0]))
}
