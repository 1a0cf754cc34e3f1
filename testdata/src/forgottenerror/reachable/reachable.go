// Package reachable drops errors in code that is reached only by a way that is easy to overlook.
package reachable

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
	db *sql.DB
}

func (r *base) markReady(ctx context.Context, widget *api.Widget) error {
	widget.Status.Ready = true
	return r.Status().Update(ctx, widget)
}

type Scanned struct{ base }

func (r *Scanned) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Scanned) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var rows int
	if err := r.db.QueryRowContext(ctx, "SELECT count(*) FROM stock").Scan(&rows); err != nil {
		return ctrl.Result{}, err
	}
	if rows != 1 {
		return ctrl.Result{}, errors.New("no stock")
	}
	if err := r.markReady(ctx, widget); err != nil { // want `forgottenerror/ownwrite`
		ctrl.Log.Error(err, "saving")
	}
	return ctrl.Result{}, nil
}

type Parsed struct{ base }

func (r *Parsed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Parsed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var isWanted bool
	if _, err := fmt.Sscan(widget.Spec.Ref, &isWanted); err != nil || !isWanted {
		return ctrl.Result{}, err
	}
	if err := r.markReady(ctx, widget); err != nil { // want `forgottenerror/ownwrite`
		ctrl.Log.Error(err, "saving")
	}
	return ctrl.Result{}, nil
}

func isSupported[T any]() bool {
	var blank T
	_, ok := any(blank).(api.Spec)
	return ok
}

type Generic struct{ base }

func (r *Generic) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Generic) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !isSupported[api.Spec]() {
		return ctrl.Result{}, errors.New("unsupported")
	}
	if err := r.markReady(ctx, widget); err != nil { // want `forgottenerror/ownwrite`
		ctrl.Log.Error(err, "saving")
	}
	return ctrl.Result{}, nil
}

type stage interface {
	Run() (ctrl.Result, error)
}

type saver struct {
	*base
	ctx    context.Context
	widget *api.Widget
}

func (s *saver) Run() (ctrl.Result, error) {
	if err := s.markReady(s.ctx, s.widget); err != nil { // want `forgottenerror/ownwrite`
		ctrl.Log.Error(err, "saving")
	}
	return ctrl.Result{}, nil
}

func actionOf(s stage) func() (ctrl.Result, error) { return s.Run }

type Bound struct{ base }

func (r *Bound) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Bound) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return actionOf(&saver{&r.base, ctx, widget})()
}
