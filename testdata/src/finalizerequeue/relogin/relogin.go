// Package relogin looks into the error of a cleanup, which helps only if some error is then put up with.
package relogin

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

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

func withSession(call func() error) error {
	err := call()
	if status := new(cloud.StatusError); errors.As(err, &status) && status.Code == http.StatusUnauthorized {
		return call()
	}
	return err
}

type TriesTwice struct{ base }

func (r *TriesTwice) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := withSession(func() error { return r.cloud.Resize(ctx, widget.Name, 0) }); err != nil {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil // want `finalizerequeue/unguarded: requeues`
	}
	return r.release(ctx, widget)
}

type RewordsError struct{ base }

func (r *RewordsError) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		if strings.Contains(err.Error(), "Forbidden") {
			return ctrl.Result{}, errors.New("the account may not terminate machines")
		}
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil // want `finalizerequeue/unguarded: requeues`
	}
	return r.release(ctx, widget)
}

type AcceptsGone struct{ base }

func (r *AcceptsGone) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	err := withSession(func() error { return r.cloud.Resize(ctx, widget.Name, 0) })
	if err != nil && !strings.Contains(err.Error(), "no such machine") {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return r.release(ctx, widget)
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&TriesTwice{b}), wire(&RewordsError{b}), wire(&AcceptsGone{b}))
}
