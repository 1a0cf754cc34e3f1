package retries

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/staleretry/helpers"
)

func (s *Saver) ReadsAgain(ctx context.Context, widget *api.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := helpers.Reload(ctx, s.Client, widget); err != nil {
			return err
		}
		return s.Update(ctx, widget)
	})
}

func (s *Saver) WritesLatest(ctx context.Context, widget *api.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := widget.DeepCopy()
		if err := s.Get(ctx, client.ObjectKeyFromObject(widget), latest); err != nil {
			return err
		}
		return s.Update(ctx, latest)
	})
}

func (s *Saver) ReadsAfterConflict(ctx context.Context, node *corev1.Node) error {
	nodes := s.clientset.CoreV1().Nodes()
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := nodes.Update(ctx, node, metav1.UpdateOptions{})
		if latest, readErr := nodes.Get(ctx, node.Name, metav1.GetOptions{}); err != nil && readErr == nil {
			node = latest.DeepCopy()
		}
		return err
	})
}

func (s *Saver) TakesVersion(ctx context.Context, a, b, c, d, e *corev1.Node) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &corev1.Node{}
		if err := s.Get(ctx, client.ObjectKeyFromObject(a), latest); err != nil {
			return err
		}
		a.ResourceVersion, c.ObjectMeta, *d = latest.ResourceVersion, latest.ObjectMeta, *latest
		b.SetResourceVersion(latest.GetResourceVersion())
		latest.DeepCopyInto(e)
		_, _, _, _ = s.Update(ctx, a), s.Update(ctx, b), s.Update(ctx, c), s.Update(ctx, d)
		return s.Update(ctx, e)
	})
}

func (s *Saver) reload(ctx context.Context) error {
	latest := &api.Widget{}
	err := s.Get(ctx, client.ObjectKeyFromObject(s.widget), latest)
	s.widget = latest
	return err
}

func (s *Saver) ReplacesField(ctx context.Context) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := s.reload(ctx); err != nil {
			return err
		}
		return s.Update(ctx, s.widget)
	})
}

func (s *Saver) SendsNoVersion(ctx context.Context, widget *api.Widget, data map[string]string) error {
	before, settings := widget.DeepCopy(), &corev1.ConfigMap{Data: data}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := s.Update(ctx, settings); err != nil {
			return s.Create(ctx, widget)
		}
		return s.Patch(ctx, widget, client.MergeFrom(before))
	})
}

func (s *Saver) Upserts(ctx context.Context, widget *api.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := controllerutil.CreateOrUpdate(ctx, s.Client, widget, func() error { return nil })
		return err
	})
}

func (s *Saver) LockedToNewBase(ctx context.Context, widget *api.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := helpers.Reload(ctx, s.Client, widget); err != nil {
			return err
		}
		patch := client.MergeFromWithOptions(widget.DeepCopy(), client.MergeFromWithOptimisticLock{})
		widget.Spec.Paused = true
		return s.Patch(ctx, widget, patch)
	})
}

func (s *Saver) NotOnConflict(ctx context.Context, widget *api.Widget) error {
	return retry.OnError(retry.DefaultRetry, func(err error) bool { return !apierrors.IsConflict(err) }, func() error {
		return s.Update(ctx, widget)
	})
}

func (s *Saver) TestReads(ctx context.Context, widget *api.Widget) error {
	reload := func(error) bool {
		_ = helpers.Reload(ctx, s.Client, widget)
		return true
	}
	return retry.OnError(retry.DefaultRetry, reload, func() error { return s.Update(ctx, widget) })
}

type Refresher interface{ Refresh(client.Object) }

func (s *Saver) OutOfView(ctx context.Context, widget *api.Widget, refresher Refresher) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		refresher.Refresh(widget)
		return s.Update(ctx, widget)
	})
}

func (s *Saver) HelpersThatRead(ctx context.Context, widget *api.Widget) error {
	if err := helpers.ChangeLatest(ctx, s.Client, widget, func() { widget.Spec.Paused = true }); err != nil {
		return err
	}
	return helpers.Change(ctx, s.Client, widget, func() { _ = helpers.Reload(ctx, s.Client, widget) })
}
