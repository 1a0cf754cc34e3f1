// Package wakers holds cleanups that are repeated with no requeue.
package wakers

import (
	"context"
	"errors"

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
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, b.Update(ctx, widget)
}

type WaitsForPods struct{ base }

func (r *WaitsForPods) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	if len(pods.Items) > 0 { // want `finalizerequeue/unguarded: waits .*Terminate`
		return ctrl.Result{}, nil
	}
	return r.release(ctx, widget)
}

type WaitsByError struct{ base }

func (r *WaitsByError) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), new(api.Gadget)) // want `finalizerequeue/unguarded: waits`
	if err == nil {
		return ctrl.Result{}, errors.New("the gadget is still there")
	} else if !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}

// BehindSetting is not guarded by a setting, which the next pass finds the same.
type BehindSetting struct{ base }

func (r *BehindSetting) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var provider api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &provider); err != nil {
		return ctrl.Result{}, err
	}
	if !provider.Spec.Paused {
		if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{Requeue: true}, nil // want `finalizerequeue/unguarded`
	}
	return r.release(ctx, widget)
}

type WaitsFirst struct{ base }

func (r *WaitsFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	if len(pods.Items) > 0 {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}

type Announces struct{ base }

func (r *Announces) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	widget.Status.Phase = api.Done
	if err := r.Status().Update(ctx, widget); err != nil { // want `finalizerequeue/ownevent: .*Terminate`
		return ctrl.Result{}, err
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}

type AnnouncesAndAcceptsGone struct{ base }

func (r *AnnouncesAndAcceptsGone) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	widget.Status.Phase = api.Done
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil && !errors.Is(err, cloud.ErrGone) {
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}

type DeletesItself struct{ base }

func (r *DeletesItself) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() && widget.Spec.Replicas > 0 {
		return ctrl.Result{}, nil
	}
	if err := r.Delete(ctx, widget); err != nil { // want `finalizerequeue/ownevent`
		return ctrl.Result{}, err
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(
		wire(&WaitsForPods{b}), wire(&WaitsByError{b}), wire(&WaitsFirst{b}), wire(&Announces{b}),
		wire(&AnnouncesAndAcceptsGone{b}), wire(&DeletesItself{b}), wire(&BehindSetting{b}),
	)
}
