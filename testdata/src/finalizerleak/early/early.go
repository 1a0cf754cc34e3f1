// Package early takes the finalizer off before the cleanup.
package early

import (
	"context"
	"errors"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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

type SavesFirst struct{ base }

func (r *SavesFirst) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SavesFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer) // want `finalizerleak/early: the finalizer comes off before Terminate`
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	_, err := r.cloud.Terminate(ctx, widget.Name)
	return ctrl.Result{}, err
}

type SavesAnyway struct{ base }

func (r *SavesAnyway) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SavesAnyway) Reconcile(ctx context.Context, widget *api.Widget) (_ ctrl.Result, err error) {
	before := client.MergeFrom(widget.DeepCopy())
	defer func() { err = errors.Join(err, r.Patch(ctx, widget, before)) }()
	if widget.DeletionTimestamp != nil && controllerutil.RemoveFinalizer(widget, api.Finalizer) { // want `finalizerleak/early: the finalizer comes off before Delete`
		err = client.IgnoreNotFound(r.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}))
	}
	return ctrl.Result{}, err
}

// SavesLast loses the removal along with a failure.
type SavesLast struct{ base }

func (r *SavesLast) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SavesLast) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.RemoveFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, widget)
}

// HasAnother is still held when the cleanup runs.
type HasAnother struct{ base }

func (r *HasAnother) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *HasAnother) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, "example.com/old")
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func (r *base) terminateAll(ctx context.Context, names []string) (err error) {
	for _, name := range names {
		_, err = r.cloud.Terminate(ctx, name) // want `finalizerleak/external`
	}
	return err
}

// KeepsLast lets the last machine speak for all.
type KeepsLast struct{ base }

func (r *KeepsLast) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *KeepsLast) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.terminateAll(ctx, strings.Fields(widget.Spec.Ref)); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
