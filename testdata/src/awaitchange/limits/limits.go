// Package limits waits for a count to fall below a limit.
package limits

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
	limit int
}

type TakesTurns struct{ base }

func (r *TakesTurns) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func countRunning(widgets []api.Widget) (count int) {
	for _, widget := range widgets {
		if widget.Status.Phase == api.Running {
			count++
		}
	}
	return count
}

func (r *TakesTurns) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var widgets api.WidgetList
	if err := r.List(ctx, &widgets); err != nil {
		return ctrl.Result{}, err
	}
	if countRunning(widgets.Items) >= r.limit {
		return ctrl.Result{}, nil // want `awaitchange/limit: waits while the count of Widgets is at a limit, but the watch on Widgets enqueues their own names`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

type SharesSlots struct{ base }

func (r *SharesSlots) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *base) hasSlot(ctx context.Context, namespace string) (bool, error) {
	if r.limit == 0 {
		return true, nil
	}
	var jobs batchv1.JobList
	if err := r.List(ctx, &jobs, client.InNamespace(namespace), client.MatchingLabels{"role": "export"}); err != nil {
		return false, err
	}
	return len(jobs.Items) < r.limit, nil
}

func (r *SharesSlots) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	hasSlot, err := r.hasSlot(ctx, widget.Namespace)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !hasSlot {
		return ctrl.Result{}, nil // want `awaitchange/limit: .* only the Jobs that it owns are watched`
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

// CountsItsOwn hears of each Job that it counts.
type CountsItsOwn struct{ base }

func (r *CountsItsOwn) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *CountsItsOwn) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var jobs batchv1.JobList
	if err := r.List(ctx, &jobs, client.MatchingLabels{"widget": widget.Name}); err != nil {
		return ctrl.Result{}, err
	}
	if len(jobs.Items) >= r.limit {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

// HasEnough finds as many as its spec asks for.
type HasEnough struct{ base }

func (r *HasEnough) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *HasEnough) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	if len(pods.Items) >= int(widget.Spec.Replicas) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

// Polls looks again.
type Polls struct{ base }

func (r *Polls) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Polls) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if hasSlot, err := r.hasSlot(ctx, widget.Namespace); err != nil || !hasSlot {
		return ctrl.Result{RequeueAfter: time.Minute}, err
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}
