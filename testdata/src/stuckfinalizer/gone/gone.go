// Package gone holds cleanups that find nothing left to delete.
package gone

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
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

type Rejects struct{ base }

func (r *Rejects) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil { // want `stuckfinalizer/gone: Terminate`
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}

// LosesSentinel wraps the error so that its own test cannot match.
type LosesSentinel struct{ base }

func (r *LosesSentinel) terminate(ctx context.Context, name string) error {
	if _, err := r.cloud.Terminate(ctx, name); err != nil { // want `stuckfinalizer/gone`
		return fmt.Errorf("terminating: %v", err)
	}
	return nil
}

func (r *LosesSentinel) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.terminate(ctx, widget.Name); err != nil && !errors.Is(err, cloud.ErrGone) {
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}

type Accepts struct{ base }

func (r *Accepts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil && !errors.Is(err, cloud.ErrGone) {
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}

type AsksFirst struct{ base }

func (r *AsksFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Describe(ctx, widget.Name); errors.Is(err, cloud.ErrGone) {
		return r.release(ctx, widget)
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}

type Aggregates struct{ base }

func (r *Aggregates) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var errs []error
	if err := r.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}); err != nil { // want `stuckfinalizer/deleted`
		errs = append(errs, err)
	}
	if err := utilerrors.NewAggregate(errs); err != nil && !apierrors.IsNotFound(err) {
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
		wire(&Rejects{b}), wire(&LosesSentinel{b}), wire(&Accepts{b}), wire(&AsksFirst{b}),
		wire(&Aggregates{b}),
	)
}
