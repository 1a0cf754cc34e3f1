// Package steps has controllers on reconciler.io.
package steps

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"reconciler.io/runtime/reconcilers"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/frameworks/src/api"
)

type steps struct{ reconcilers.Config }

// wired: widgets steps.bind Widget: for Widget, watches ConfigMap, owns Pod, watches Pod
func Widgets(c reconcilers.Config) *reconcilers.ResourceReconciler[*api.Widget] {
	return &reconcilers.ResourceReconciler[*api.Widget]{
		Name: "widgets",
		Reconciler: reconcilers.Sequence[*api.Widget]{
			&reconcilers.SyncReconciler[*api.Widget]{
				Setup: func(ctx context.Context, _ ctrl.Manager, b *builder.Builder) error {
					b.Watches(&corev1.ConfigMap{}, reconcilers.EnqueueTracked(ctx))
					return nil
				},
				Sync: (&steps{c}).bind,
			},
			&reconcilers.ChildReconciler[*api.Widget, *corev1.Pod, *corev1.PodList]{},
			&reconcilers.ChildReconciler[*api.Widget, *corev1.Service, *corev1.ServiceList]{SkipOwnerReference: true},
		},
	}
}

func (s *steps) bind(ctx context.Context, widget *api.Widget) error {
	key := client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}
	if err := s.TrackAndGet(ctx, key, &corev1.ConfigMap{}); apierrors.IsNotFound(err) {
		return nil
	}
	if err := s.TrackAndGet(ctx, key, &corev1.Secret{}); apierrors.IsNotFound(err) {
		return nil // want `while the Secret is missing, but nothing watches Secrets`
	} else if err != nil {
		return err
	}
	widget.Status.Ready = true
	return s.Delete(ctx, &corev1.Node{})
}

// The second step polls, which retries the first.
//
// wired: gadgets steps.sweep Gadget: for Gadget, source
func Gadgets(c reconcilers.Config) *reconcilers.ResourceReconciler[*api.Gadget] {
	return &reconcilers.ResourceReconciler[*api.Gadget]{
		Name: "gadgets",
		Reconciler: reconcilers.Sequence[*api.Gadget]{
			&reconcilers.SyncReconciler[*api.Gadget]{Sync: (&steps{c}).sweep},
			&reconcilers.SyncReconciler[*api.Gadget]{SyncWithResult: func(context.Context, *api.Gadget) (ctrl.Result, error) {
				return ctrl.Result{RequeueAfter: time.Minute}, nil
			}},
		},
	}
}

func (s *steps) sweep(ctx context.Context, _ *api.Gadget) error {
	if err := s.Delete(ctx, &corev1.Node{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "sweeping")
	}
	return nil
}

// wired: open Open Widget: for Widget, unresolved
func Open(step reconcilers.SubReconciler[*api.Widget]) *reconcilers.ResourceReconciler[*api.Widget] {
	return &reconcilers.ResourceReconciler[*api.Widget]{Name: "open", Reconciler: step}
}
