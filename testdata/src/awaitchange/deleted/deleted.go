// Package deleted deletes what it has read, and lets go only once the read misses.
package deleted

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (r *base) release(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// PollsTooLate would look again, but only in a pass that nothing brings.
type PollsTooLate struct{ base }

func (r *PollsTooLate) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *PollsTooLate) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var claim corev1.PersistentVolumeClaim
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &claim)
	if apierrors.IsNotFound(err) {
		return r.release(ctx, widget)
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	if claim.DeletionTimestamp == nil {
		if err := r.Delete(ctx, &claim); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // want `while the PersistentVolumeClaim still exists`
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

type Switches struct{ base }

func (r *Switches) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Switches) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	job := &batchv1.Job{}
	switch err := r.Get(ctx, client.ObjectKeyFromObject(widget), job); {
	case apierrors.IsNotFound(err):
		return r.release(ctx, widget)
	case err != nil:
		return ctrl.Result{}, err
	case !job.DeletionTimestamp.IsZero():
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, client.IgnoreNotFound(r.Delete(ctx, job)) // want `while the Job still exists`
}

// Owns hears of the deletion.
type Owns struct{ base }

func (r *Owns) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Owns) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	job := &batchv1.Job{}
	switch err := r.Get(ctx, client.ObjectKeyFromObject(widget), job); {
	case apierrors.IsNotFound(err):
		return r.release(ctx, widget)
	case err != nil:
		return ctrl.Result{}, err
	case !job.DeletionTimestamp.IsZero():
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, client.IgnoreNotFound(r.Delete(ctx, job))
}
