// Package running has Jobs whose progress the watch drops.
package running

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

// ByCount polls until the Job has a result.
type ByCount struct{ base }

func (r *ByCount) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByCount) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var job batchv1.Job
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &job)
	if err != nil {
		return ctrl.Result{}, err
	}
	if job.Status.Succeeded == 0 && job.Status.Failed == 0 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	widget.Status.Ready = job.Status.Succeeded > 0
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func isOver(job *batchv1.Job) bool {
	for _, condition := range job.Status.Conditions {
		if condition.Type == batchv1.JobComplete {
			return true
		}
	}
	return false
}

// ByCondition asks a helper.
type ByCondition struct{ base }

func (r *ByCondition) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByCondition) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var job batchv1.Job
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &job)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !isOver(&job) {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// AfterFailure sets a timer only once the Job has failed.
type AfterFailure struct{ base }

func (r *AfterFailure) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r)) // want `status of Jobs, which the pass reads, so the Widget misses them`
}

func (r *AfterFailure) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var job batchv1.Job
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &job)
	if err != nil {
		return ctrl.Result{}, err
	}
	if job.Status.Failed > 0 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	widget.Status.Ready = job.Status.Succeeded > 0
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
