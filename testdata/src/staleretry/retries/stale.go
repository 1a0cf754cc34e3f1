package retries

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/staleretry/helpers"
)

type Saver struct {
	client.Client
	clientset kubernetes.Interface
	widget    *api.Widget
}

func (s *Saver) Status(ctx context.Context, widget *api.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget.Status.Ready = true
		return s.Client.Status().Update(ctx, widget) // want `staleretry/unread: RetryOnConflict repeats the Update of the Widget's status without reading`
	})
}

func (s *Saver) ReadBefore(ctx context.Context, key client.ObjectKey) error {
	var widget api.Widget
	if err := s.Get(ctx, key, &widget); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return s.Update(ctx, &widget) // want `staleretry/unread`
	})
}

func (s *Saver) Copy(ctx context.Context, node *corev1.Node) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		changed := node.DeepCopy()
		changed.Spec.Unschedulable = true
		_, err := s.clientset.CoreV1().Nodes().Update(ctx, changed, metav1.UpdateOptions{}) // want `staleretry/unread: .* the Update of the Node`
		return err
	})
}

func (s *Saver) KeepsReply(ctx context.Context, node *corev1.Node) (*corev1.Node, error) {
	err := retry.RetryOnConflict(retry.DefaultRetry, func() (err error) {
		node, err = s.clientset.CoreV1().Nodes().UpdateStatus(ctx, node, metav1.UpdateOptions{}) // want `staleretry/unread`
		return err
	})
	return node, err
}

func (s *Saver) WrongVariable(ctx context.Context, widget *api.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &api.Widget{}
		if err := s.Get(ctx, client.ObjectKeyFromObject(widget), latest); err != nil {
			return err
		}
		latest.Status = widget.Status
		return s.Client.Status().Update(ctx, widget) // want `staleretry/misread: .* not the one that it reads`
	})
}

func (s *Saver) Shadowed(ctx context.Context, node *corev1.Node) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := s.clientset.CoreV1().Nodes().Update(ctx, node, metav1.UpdateOptions{}) // want `staleretry/misread`
		if err != nil {
			if node, err := s.clientset.CoreV1().Nodes().Get(ctx, node.Name, metav1.GetOptions{}); err == nil {
				node.Spec.Unschedulable = true
			}
		}
		return err
	})
}

func (s *Saver) LockedToOldBase(ctx context.Context, widget *api.Widget) error {
	patch := client.MergeFromWithOptions(widget.DeepCopy(), client.MergeFromWithOptimisticLock{})
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget.Spec.Paused = true
		return s.Patch(ctx, widget, patch) // want `repeats the Patch of the Widget`
	})
}

func (s *Saver) OnConflict(ctx context.Context, widget *api.Widget) error {
	return retry.OnError(retry.DefaultRetry, apierrors.IsConflict, func() error {
		return s.Update(ctx, widget) // want `^OnError repeats`
	})
}

func isTransient(err error) bool { return apierrors.IsTimeout(err) || apierrors.IsConflict(err) }

func (s *Saver) OnTransient(ctx context.Context) error {
	return retry.OnError(retry.DefaultRetry, isTransient, func() error {
		return s.Update(ctx, s.widget) // want `^OnError repeats`
	})
}

func (s *Saver) WriteInImport(ctx context.Context, widget *api.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return helpers.Save(ctx, s.Client, widget) // want `repeats the Update of the Widget`
	})
}

func (s *Saver) RetryInImport(ctx context.Context, widget *api.Widget) error {
	return helpers.Persistently(func() error {
		return s.Update(ctx, widget) // want `repeats the Update of the Widget`
	})
}

func (s *Saver) ChangeInImport(ctx context.Context, widget *api.Widget) error {
	return helpers.Change(ctx, s.Client, widget, func() { widget.Spec.Paused = true }) // want `repeats the Update of the Widget`
}
