// Package stillthere returns an error after its call, which only says that another object has not gone yet.
package stillthere

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func (b *base) release(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	before := widget.DeepCopy()
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, b.Patch(ctx, widget, client.MergeFrom(before))
}

type Listed struct{ base }

func (r *Listed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Listed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Status.ExternalID); err != nil {
		return ctrl.Result{}, err
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.InNamespace(widget.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	if len(pods.Items) > 0 { // want `finalizerequeue/unguarded: .*Terminate`
		return ctrl.Result{}, fmt.Errorf("%d Pods are left", len(pods.Items))
	}
	return r.release(ctx, widget)
}

// Marked is retried at once, before the cache has its marker.
type Marked struct{ base }

func (r *Marked) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Marked) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if widget.Status.Phase != api.Done {
		if _, err := r.cloud.Terminate(ctx, widget.Status.ExternalID); err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.Phase = api.Done
		if err := r.Status().Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.InNamespace(widget.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	if len(pods.Items) == 0 {
		return r.release(ctx, widget)
	}
	return ctrl.Result{}, fmt.Errorf("%d Pods are left", len(pods.Items)) // want `finalizerequeue/stale: .*Terminate`
}

type Found struct{ base }

func (r *Found) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Found) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if widget.Status.Message == "" {
		if _, err := r.cloud.Terminate(ctx, widget.Status.ExternalID); err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.Message = "terminated"
		if err := r.Status().Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &corev1.Node{})
	if apierrors.IsNotFound(err) {
		return r.release(ctx, widget)
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, errors.New("the Node is still there") // want `finalizerequeue/stale: .*Terminate`
}

type WaitsFirst struct{ base }

func (r *WaitsFirst) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *WaitsFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.InNamespace(widget.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	if len(pods.Items) > 0 {
		return ctrl.Result{}, fmt.Errorf("%d Pods are left", len(pods.Items))
	}
	if _, err := r.cloud.Terminate(ctx, widget.Status.ExternalID); err != nil {
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}

// Mistake fails for its own spec, which is a failure like any other.
type Mistake struct{ base }

func (r *Mistake) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Mistake) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if widget.Status.Phase != api.Done {
		if _, err := r.cloud.Terminate(ctx, widget.Status.ExternalID); err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.Phase = api.Done
		if err := r.Status().Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	if widget.Spec.Ref == "" {
		return ctrl.Result{}, errors.New("no Node is named")
	}
	return r.release(ctx, widget)
}
