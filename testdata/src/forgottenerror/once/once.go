// Package once holds failures that no retry would reach, or that the author waives.
package once

import (
	"context"
	"errors"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Claims struct{ client.Client }

func (r *Claims) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	switch widget.Status.Phase {
	case "", api.Pending:
	default:
		return ctrl.Result{}, nil
	}
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &corev1.Secret{}); err != nil {
		widget.Status.Message = "no credentials"
	}
	if widget.Status.Message != "" {
		widget.Status.Phase = api.Failed
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	widget.Status.Phase = api.Running
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Create(ctx, &batchv1.Job{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "creating the job")
	}
	return ctrl.Result{}, nil
}

// Initializes saves a phase too, but every later pass comes to the same call.
type Initializes struct{ client.Client }

func (r *Initializes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == "" {
		widget.Status.Phase = api.Pending
		if err := r.Status().Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	if err := r.Create(ctx, &batchv1.Job{}); err != nil { // want `Create of the Job`
		ctrl.LoggerFrom(ctx).Error(err, "creating the job")
	}
	return ctrl.Result{}, nil
}

type LetsGo struct{ client.Client }

func (r *LetsGo) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, "example.com/widget")
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Update(ctx, &corev1.ConfigMap{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "updating the index")
	}
	return ctrl.Result{}, nil
}

var errNoSpare = errors.New("no spare")

type Verdict struct{ client.Client }

func (r *Verdict) startSpare(ctx context.Context) error {
	if err := r.Create(ctx, &corev1.Pod{}); err != nil {
		return errNoSpare
	}
	return nil
}

func (r *Verdict) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	if err := r.startSpare(ctx); err != nil && !errors.Is(err, errNoSpare) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// Waives only believes that it needs no retry.
type Waives struct{ client.Client }

func (r *Waives) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &corev1.Pod{}); err != nil { // want `Create of the Pod`
		// No need to requeue: an event will follow.
		ctrl.LoggerFrom(ctx).Error(err, "creating the pod")
	}
	if err := r.Update(ctx, &corev1.ConfigMap{}); err != nil { // want `Update of the ConfigMap`
		if apierrors.IsNotFound(err) {
			// No need to requeue.
			return ctrl.Result{}, nil
		}
		ctrl.LoggerFrom(ctx).Error(err, "updating the index")
	}
	return ctrl.Result{}, nil
}

func wire(mgr ctrl.Manager, r reconcile.ObjectReconciler[*api.Widget]) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func Setup(mgr ctrl.Manager) error {
	c := mgr.GetClient()
	return errors.Join(wire(mgr, &Claims{c}), wire(mgr, &Initializes{c}), wire(mgr, &LetsGo{c}), wire(mgr, &Verdict{c}), wire(mgr, &Waives{c}))
}
