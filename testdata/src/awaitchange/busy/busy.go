// Package busy waits for a Job that is at work, and deletes it afterwards.
package busy

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Sweeps struct{ client.Client }

func (r *Sweeps) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Sweeps) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var job batchv1.Job
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &job); err != nil {
		return ctrl.Result{}, err
	}
	if job.Status.Active > 0 {
		return ctrl.Result{}, nil // want `awaitchange/object: waits on the Job's Status.Active`
	}
	return ctrl.Result{}, r.Delete(ctx, &job)
}

type Labels struct{ client.Client }

func (r *Labels) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Labels) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var job batchv1.Job
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &job); err != nil {
		return ctrl.Result{}, err
	}
	if job.Status.Active == 0 {
		job.Labels = map[string]string{"idle": "true"}
		return ctrl.Result{}, r.Update(ctx, &job)
	}
	return ctrl.Result{}, nil // want `awaitchange/object: waits on the Job's Status.Active`
}

// Stops acts on a Job that is at work, and has nothing to do for one that is not.
type Stops struct{ client.Client }

func (r *Stops) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Stops) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var job batchv1.Job
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &job); err != nil {
		return ctrl.Result{}, err
	}
	if job.Status.Active == 0 {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Delete(ctx, &job)
}
