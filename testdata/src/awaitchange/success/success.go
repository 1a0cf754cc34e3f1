// Package success goes on either way, and sets its ready state only once a helper says that the wait is over.
package success

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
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

type progress int

const (
	underWay progress = iota
	finished
)

func (b base) migration(ctx context.Context, widget *api.Widget) (progress, error) {
	var job batchv1.Job
	if err := b.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &job); err != nil {
		return underWay, err
	}
	if job.Status.Succeeded == 0 {
		return underWay, nil
	}
	return finished, nil
}

type ByEnum struct{ base }

func (r *ByEnum) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByEnum) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	state, err := r.migration(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if state == finished {
		widget.Status.Phase = api.Done
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget) // want `awaitchange/mirror: .*Job`
}

func (b base) isUp(ctx context.Context, widget *api.Widget) (bool, error) {
	machine, err := b.cloud.Describe(ctx, widget.Status.ExternalID)
	if err != nil {
		return false, err
	}
	if machine.State != "running" {
		return false, nil
	}
	return true, nil
}

type ByFlag struct{ base }

func (r *ByFlag) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByFlag) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	isUp, err := r.isUp(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if isUp {
		widget.Status.Phase = api.Running
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget) // want `awaitchange/external: .*Describe`
}

type Polls struct{ base }

func (r *Polls) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Polls) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	isUp, err := r.isUp(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !isUp {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	widget.Status.Phase = api.Running
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// ReadyAnyway leaves only a note to the helper's answer.
type ReadyAnyway struct{ base }

func (r *ReadyAnyway) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ReadyAnyway) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	state, err := r.migration(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if state == finished {
		ctrl.LoggerFrom(ctx).Info("migrated")
	}
	widget.Status.Phase = api.Running
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
