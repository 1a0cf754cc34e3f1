package referred

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

// FailsInStatus would recover, if anything woke it.
type FailsInStatus struct{ base }

func (r *FailsInStatus) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, referred(widget), &corev1.Secret{}); apierrors.IsNotFound(err) {
		widget.Status.Phase = api.Failed
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `awaitchange/failed: waits while the Secret is missing`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return r.resize(ctx, widget)
}

// FailsForGood never looks at a failed Widget again.
type FailsForGood struct{ base }

func (r *FailsForGood) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == api.Failed {
		return ctrl.Result{}, nil
	}
	if err := r.Get(ctx, referred(widget), &corev1.Secret{}); apierrors.IsNotFound(err) {
		widget.Status.Phase = api.Failed
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return r.resize(ctx, widget)
}

// FailsBeforeWork looks for the Secret again, but does no work for a failed Widget.
type FailsBeforeWork struct{ base }

func (r *FailsBeforeWork) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, referred(widget), &corev1.Secret{}); apierrors.IsNotFound(err) {
		widget.Status.Phase = api.Failed
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if widget.Status.Phase == api.Done || widget.Status.Phase == api.Failed {
		return ctrl.Result{}, nil
	}
	return r.resize(ctx, widget)
}

type FailsTerminally struct{ base }

func (r *FailsTerminally) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	switch err := r.Get(ctx, referred(widget), &corev1.ConfigMap{}); {
	case apierrors.IsNotFound(err):
		return ctrl.Result{}, reconcile.TerminalError(err) // want `awaitchange/failed: waits while the ConfigMap is missing`
	case err != nil:
		return ctrl.Result{}, err
	}
	return r.resize(ctx, widget)
}
