// Package direct calls net/http and database/sql itself, so that no error of the call can be one that it declares.
package direct

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
	http *http.Client
	db   *sql.DB
}

var errPodsLeft = errors.New("some Pods are left")

type laterError struct{ delay time.Duration }

func (e *laterError) Error() string { return "again in " + e.delay.String() }

func (b *base) release(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	before := widget.DeepCopy()
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, b.Patch(ctx, widget, client.MergeFrom(before))
}

// Sentinel requeues for its own error, which puts up with none of the request's.
type Sentinel struct{ base }

func (r *Sentinel) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Sentinel) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	err := r.cleanUp(ctx, widget)
	if errors.Is(err, errPodsLeft) {
		return ctrl.Result{RequeueAfter: time.Minute}, nil // want `finalizerequeue/unguarded`
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}

func (r *Sentinel) cleanUp(ctx context.Context, widget *api.Widget) error {
	response, err := r.http.Post(widget.Spec.Ref, "", nil)
	if err != nil {
		return err
	}
	response.Body.Close()
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.InNamespace(widget.Namespace)); err != nil {
		return err
	}
	if len(pods.Items) > 0 {
		return errPodsLeft
	}
	return nil
}

type Typed struct{ base }

func (r *Typed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Typed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	err := r.cleanUp(ctx, widget)
	var later *laterError
	if errors.As(err, &later) {
		return ctrl.Result{RequeueAfter: time.Minute}, nil // want `finalizerequeue/unguarded`
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}

func (r *Typed) cleanUp(ctx context.Context, widget *api.Widget) error {
	if _, err := r.db.ExecContext(ctx, "DROP ROLE "+widget.Name); err != nil {
		return fmt.Errorf("dropping the role: %w", err)
	}
	if len(widget.Finalizers) > 1 {
		return &laterError{time.Minute}
	}
	return nil
}

var errNoTenant = sql.ErrNoRows

// Alias puts up with an error of the library, under a name of its own.
type Alias struct{ base }

func (r *Alias) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Alias) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if _, err := r.db.ExecContext(ctx, "CALL retire($1)", widget.Name); err != nil && !errors.Is(err, errNoTenant) {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return r.release(ctx, widget)
}

func (b *base) Send(ctx context.Context, method, url string) error {
	request, err := http.NewRequestWithContext(ctx, method, url, nil)
	if err != nil {
		return err
	}
	response, err := b.http.Do(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

type Posts struct{ base }

func (r *Posts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Posts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if err := r.Send(ctx, http.MethodPost, widget.Spec.Ref); err != nil {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil // want `finalizerequeue/unguarded`
	}
	return r.release(ctx, widget)
}

// Puts leaves the same state however often it asks.
type Puts struct{ base }

func (r *Puts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Puts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if err := r.Send(ctx, http.MethodPut, widget.Spec.Ref); err != nil {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return r.release(ctx, widget)
}

type Inserts struct{ base }

func (r *Inserts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Inserts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if _, err := r.db.ExecContext(ctx, "INSERT INTO retired VALUES ($1)", widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil // want `finalizerequeue/unguarded`
	}
	return r.release(ctx, widget)
}

type Upserts struct{ base }

func (r *Upserts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Upserts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if _, err := r.db.ExecContext(ctx, "INSERT INTO retired VALUES ($1) ON CONFLICT DO NOTHING", widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return r.release(ctx, widget)
}
