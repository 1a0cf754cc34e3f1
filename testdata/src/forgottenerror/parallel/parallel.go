// Package parallel makes its calls in the pieces of workqueue.ParallelizeUntil.
package parallel

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

type Logged struct{ base }

func (r *Logged) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Logged) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	workqueue.ParallelizeUntil(ctx, 4, int(widget.Spec.Replicas), func(int) {
		if err := r.Create(ctx, &corev1.Pod{}); err != nil { // want `Create of the Pod is only logged`
			ctrl.LoggerFrom(ctx).Error(err, "making a Pod")
		}
	})
	return ctrl.Result{}, nil
}

type NamedPiece struct{ base }

func (r *NamedPiece) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *NamedPiece) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadgets api.GadgetList
	if err := r.List(ctx, &gadgets, client.InNamespace(widget.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	resize := func(i int) {
		err := r.cloud.Resize(ctx, gadgets.Items[i].Status.ExternalID, widget.Spec.Replicas) // want `Resize is only logged`
		if err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "resizing")
		}
	}
	workqueue.ParallelizeUntil(ctx, 4, len(gadgets.Items), resize)
	return ctrl.Result{}, nil
}

type Collected struct{ base }

func (r *Collected) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Collected) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	errs := make([]error, widget.Spec.Replicas)
	workqueue.ParallelizeUntil(ctx, 4, len(errs), func(i int) {
		errs[i] = r.Create(ctx, &corev1.Pod{})
	})
	return ctrl.Result{}, errors.Join(errs...)
}
