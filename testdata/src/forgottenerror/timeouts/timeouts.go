// Package timeouts answers a failure by polling on, and loses the error with which the poll gives up.
package timeouts

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/wait"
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

type Shadowed struct{ base }

func (r *Shadowed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Shadowed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Launch(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if timeout := wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(ctx context.Context) (bool, error) { // want `forgottenerror/shadowed`
		if err := r.cloud.Resize(ctx, machine.ID, widget.Spec.Replicas); err != nil {
			return false, nil
		}
		return true, nil
	}); timeout != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

type Discarded struct{ base }

func (r *Discarded) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Discarded) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	wait.ExponentialBackoff(wait.Backoff{Duration: time.Second, Steps: 3}, func() (bool, error) { // want `ExponentialBackoff is dropped`
		if err := r.Create(ctx, &batchv1.Job{}); err != nil {
			return false, nil
		}
		return true, nil
	})
	return ctrl.Result{}, nil
}

type Returned struct{ base }

func (r *Returned) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Returned) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(ctx context.Context) (bool, error) {
		if err := r.Create(ctx, &batchv1.Job{}); err != nil {
			return false, nil
		}
		return true, nil
	})
}

// Endless gives up only when the process stops.
type Endless struct{ base }

func (r *Endless) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Endless) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		if err := r.Create(ctx, &batchv1.Job{}); err != nil {
			return false, nil
		}
		return true, nil
	})
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "starting the job")
	}
	return ctrl.Result{}, nil
}
