// Package commits ends a transaction in a deferred call. A failed commit loses the work, and a failed rollback does not.
package commits

import (
	"context"
	"database/sql"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
	db *sql.DB
}

const insert = "INSERT INTO tenants VALUES ($1)"

type Bare struct{ base }

func (r *Bare) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Bare) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	tx, err := r.db.BeginTx(ctx, nil)
	if err != nil {
		return ctrl.Result{}, err
	}
	defer tx.Commit() // want `Commit is dropped`
	_, err = tx.ExecContext(ctx, insert, widget.Name)
	return ctrl.Result{}, err
}

type Logged struct{ base }

func (r *Logged) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Logged) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	tx, err := r.db.BeginTx(ctx, nil)
	if err != nil {
		return ctrl.Result{}, err
	}
	defer func() {
		if err := tx.Commit(); err != nil { // want `Commit is only logged`
			ctrl.LoggerFrom(ctx).Error(err, "committing")
		}
	}()
	_, err = tx.ExecContext(ctx, insert, widget.Name)
	return ctrl.Result{}, err
}

type Joined struct{ base }

func (r *Joined) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Joined) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.register(ctx, widget.Name)
}

func (r *Joined) register(ctx context.Context, name string) (err error) {
	tx, err := r.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, tx.Commit()) }()
	_, err = tx.ExecContext(ctx, insert, name)
	return err
}

type RollsBack struct{ base }

func (r *RollsBack) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *RollsBack) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	tx, err := r.db.BeginTx(ctx, nil)
	if err != nil {
		return ctrl.Result{}, err
	}
	defer tx.Rollback()
	if _, err := tx.ExecContext(ctx, insert, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, tx.Commit()
}
