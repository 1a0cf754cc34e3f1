// Package outcomes saves a phase for the work, and then one of several outcomes.
package outcomes

import (
	"context"
	"sync"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

var turn sync.Mutex

type EitherOutcome struct{ base }

func (r *EitherOutcome) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *EitherOutcome) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !turn.TryLock() {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	defer turn.Unlock()
	widget.Status.Phase = api.Running // want `saves this value of the Widget.s Status.Phase and then another`
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.cloud.Resize(ctx, widget.Name, 1); err != nil {
		return ctrl.Result{}, err
	}
	if time.Now().Hour() < 12 {
		widget.Status.Phase = api.Done
	} else {
		widget.Status.Phase = api.Failed
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type StaysRunning struct{ base }

func (r *StaysRunning) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *StaysRunning) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Phase = api.Running
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if time.Now().Hour() < 12 {
		widget.Status.Phase = api.Done
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
