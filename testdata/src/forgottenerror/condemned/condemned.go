// Package condemned records failures as a phase.
package condemned

import (
	"context"
	"errors"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
}

func (r *base) enter(ctx context.Context, widget *api.Widget, phase api.Phase) error {
	widget.Status.Phase = phase
	return r.Status().Update(ctx, widget)
}

// Retried hands the error back, but the retry finds the phase.
type Retried struct{ base }

func (r *Retried) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Retried) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	switch widget.Status.Phase {
	case "", api.Pending:
		if err := r.Create(ctx, &batchv1.Job{}); err != nil {
			return ctrl.Result{}, errors.Join(err, r.enter(ctx, widget, api.Failed)) // want `forgottenerror/final: any error of Create puts the Widget in the state "Failed"`
		}
		return ctrl.Result{}, r.enter(ctx, widget, api.Running)
	}
	return ctrl.Result{}, nil
}

// Recovers leaves the phase again.
type Recovers struct{ base }

func (r *Recovers) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Recovers) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == api.Failed {
		return ctrl.Result{RequeueAfter: time.Minute}, r.enter(ctx, widget, api.Pending)
	}
	if err := r.Create(ctx, &batchv1.Job{}); err != nil {
		return ctrl.Result{}, errors.Join(err, r.enter(ctx, widget, api.Failed))
	}
	return ctrl.Result{}, nil
}

// Picks gives up only for an error that lasts.
type Picks struct{ base }

func (r *Picks) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Picks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == api.Failed {
		return ctrl.Result{}, nil
	}
	err := r.Create(ctx, &batchv1.Job{})
	if apierrors.IsInvalid(err) {
		return ctrl.Result{}, r.enter(ctx, widget, api.Failed)
	}
	return ctrl.Result{}, err
}
