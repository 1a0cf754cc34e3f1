// Package rows waits on what a database says.
package rows

import (
	"context"
	"database/sql"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
	db *sql.DB
}

func (r *base) release(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type CountsSessions struct{ base }

func (r *CountsSessions) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *base) isInUse(ctx context.Context, widget *api.Widget) (bool, error) {
	if widget.Spec.Ref == "" {
		return false, nil
	}
	var sessions int
	if err := r.db.QueryRowContext(ctx, "SELECT count(*) FROM sessions WHERE name = $1", widget.Spec.Ref).Scan(&sessions); err != nil {
		return false, err
	}
	return sessions > 0, nil
}

func (r *CountsSessions) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	isInUse, err := r.isInUse(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if isInUse {
		return ctrl.Result{}, nil // want `awaitchange/external: waits on the state that .* reports`
	}
	return r.release(ctx, widget)
}

type ReadsReplicas struct{ base }

func (r *ReadsReplicas) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ReadsReplicas) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	rows, err := r.db.QueryContext(ctx, "SELECT state FROM replicas")
	if err != nil {
		return ctrl.Result{}, err
	}
	defer rows.Close()
	var state string
	rows.Next()
	if err := rows.Scan(&state); err != nil {
		return ctrl.Result{}, err
	}
	if state != "online" {
		return ctrl.Result{}, nil // want `awaitchange/external: waits on the state that QueryContext reports`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

// Compares finds the row as its spec wants it.
type Compares struct{ base }

func (r *Compares) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Compares) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var image string
	if err := r.db.QueryRowContext(ctx, "SELECT image FROM widgets").Scan(&image); err != nil {
		return ctrl.Result{}, err
	}
	if image == widget.Spec.Image {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}
