// Package statements cleans up with SQL, whose text says whether a repeat matters.
package statements

import (
	"context"
	"database/sql"
	"fmt"
	"time"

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

func (r *base) run(ctx context.Context, statement string) error {
	_, err := r.db.ExecContext(ctx, statement)
	return err
}

func (r *base) hasRole(ctx context.Context, name string) bool {
	var found int
	return r.db.QueryRowContext(ctx, "SELECT 1 FROM roles WHERE name = $1", name).Scan(&found) == nil
}

type Drops struct{ base }

func (r *Drops) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Drops) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if err := r.run(ctx, "DROP ROLE "+widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Second}, nil // want `finalizerequeue/unguarded`
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type DropsIfThere struct{ base }

func (r *DropsIfThere) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *DropsIfThere) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if err := r.run(ctx, fmt.Sprintf("DROP ROLE IF EXISTS %s", widget.Name)); err != nil {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type DeletesRows struct{ base }

func (r *DeletesRows) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *DeletesRows) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if _, err := r.db.ExecContext(ctx, "delete from tenants where name = $1", widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type OnlyAsks struct{ base }

func (r *OnlyAsks) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OnlyAsks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if err := r.run(ctx, "SELECT 1 FROM roles WHERE name = '"+widget.Name+"'"); err != nil {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type AsksFirst struct{ base }

func (r *AsksFirst) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AsksFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if r.hasRole(ctx, widget.Name) {
		if err := r.run(ctx, "DROP ROLE "+widget.Name); err != nil {
			return ctrl.Result{}, err
		}
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
