// Package missedlater polls for a child that it may have failed to make.
package missedlater

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

// WhenUnready polls only for a Deployment that is there.
type WhenUnready struct{ base }

func (r *WhenUnready) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *WhenUnready) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var deployment appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &deployment); apierrors.IsNotFound(err) {
		if err := r.Create(ctx, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}); err != nil { // want `is only logged`
			ctrl.Log.Error(err, "not made")
		}
	} else if err != nil {
		return ctrl.Result{}, err
	}
	var current appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &current); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if current.Status.ReadyReplicas == 0 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

func (r *base) isRollingOut(ctx context.Context, widget *api.Widget) (bool, error) {
	var current appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &current); err != nil {
		return false, client.IgnoreNotFound(err)
	}
	return current.Status.UpdatedReplicas < current.Status.Replicas, nil
}

// ByHelper takes a missing one for one at rest.
type ByHelper struct{ base }

func (r *ByHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var deployment appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &deployment); apierrors.IsNotFound(err) {
		if err := r.Create(ctx, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}); err != nil { // want `is only logged`
			ctrl.Log.Error(err, "not made")
		}
	} else if err != nil {
		return ctrl.Result{}, err
	}
	isBusy, err := r.isRollingOut(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if isBusy {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

// UntilThere polls for a missing one too.
type UntilThere struct{ base }

func (r *UntilThere) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *UntilThere) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var deployment appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &deployment); apierrors.IsNotFound(err) {
		if err := r.Create(ctx, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}); err != nil {
			ctrl.Log.Error(err, "not made")
		}
	} else if err != nil {
		return ctrl.Result{}, err
	}
	var current appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &current); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, nil
}
