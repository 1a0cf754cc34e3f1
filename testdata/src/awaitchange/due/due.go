// Package due does work when its time has come.
package due

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

const interval = time.Hour

func (r *base) probe(ctx context.Context, widget *api.Widget) error {
	if err := r.cloud.Resize(ctx, widget.Name, 1); err != nil {
		return err
	}
	widget.Status.Time = metav1.Now()
	return r.Status().Update(ctx, widget)
}

func timeLeft(widget *api.Widget) time.Duration { return time.Until(widget.Status.Time.Add(interval)) }

type ByHelper struct{ base }

func (r *ByHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if left := timeLeft(widget); left > 0 {
		return ctrl.Result{RequeueAfter: left}, nil
	}
	return ctrl.Result{}, r.probe(ctx, widget) // want `awaitchange/round: only a pass that comes too early sets a timer`
}

type ByAge struct{ base }

func (r *ByAge) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByAge) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if time.Since(widget.Status.Time.Time) >= interval {
		return ctrl.Result{}, r.probe(ctx, widget) // want `awaitchange/round`
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Echoes hears of its own write, and sets the timer then.
type Echoes struct{ base }

func (r *Echoes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Echoes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if left := timeLeft(widget); left > 0 {
		return ctrl.Result{RequeueAfter: left}, nil
	}
	return ctrl.Result{}, r.probe(ctx, widget)
}

type Rearms struct{ base }

func (r *Rearms) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Rearms) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if left := timeLeft(widget); left > 0 {
		return ctrl.Result{RequeueAfter: left}, nil
	}
	return ctrl.Result{RequeueAfter: interval}, r.probe(ctx, widget)
}

type Sweeps struct{ base }

func (r *Sweeps) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Sweeps) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var runs api.GadgetList
	if err := r.List(ctx, &runs); err != nil {
		return ctrl.Result{}, err
	}
	for i, run := range runs.Items {
		if time.Since(run.CreationTimestamp.Time) < widget.Spec.TTL.Duration { // want `awaitchange/deadline`
			continue
		}
		if err := r.Delete(ctx, &runs.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

type Marks struct{ base }

func (r *Marks) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Marks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if time.Since(widget.CreationTimestamp.Time) > widget.Spec.TTL.Duration { // want `awaitchange/deadline`
		metav1.SetMetaDataAnnotation(&widget.ObjectMeta, "expired", "true")
	}
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Ticks stays in a loop of its own.
type Ticks struct{ base }

func (r *Ticks) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Ticks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	ticker := time.NewTicker(time.Minute)
	for {
		select {
		case <-ctx.Done():
			return ctrl.Result{}, nil
		case <-ticker.C:
			r.expire(ctx, widget)
		}
	}
}

func (r *base) expire(ctx context.Context, widget *api.Widget) {
	if time.Since(widget.CreationTimestamp.Time) > time.Hour {
		_ = r.Delete(ctx, &api.Gadget{})
	}
}
