// Package timed lets a deadline decide a value, and skips no work for it.
package timed

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

type Flag struct{ base }

func (r *Flag) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Flag) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = isValid(widget)
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func isValid(widget *api.Widget) bool {
	if time.Now().After(widget.CreationTimestamp.Add(widget.Spec.TTL.Duration)) { // want `awaitchange/timed: .* the Widget's Status.Ready`
		return false
	}
	return true
}

type ChildSpec struct{ base }

func (r *ChildSpec) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ChildSpec) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	replicas := int32(1)
	if time.Since(widget.CreationTimestamp.Time) > widget.Spec.TTL.Duration { // want `awaitchange/timed: .* the Deployment's Spec.Replicas`
		replicas = 0
	}
	var server appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &server); err != nil {
		return ctrl.Result{}, err
	}
	server.Spec.Replicas = &replicas
	return ctrl.Result{}, r.Update(ctx, &server)
}

type SetsTimer struct{ base }

func (r *SetsTimer) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SetsTimer) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	phase, left := api.Done, time.Until(widget.CreationTimestamp.Add(widget.Spec.TTL.Duration))
	if left > 0 {
		phase = api.Running
	}
	widget.Status.Phase = phase
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: max(left, time.Minute)}, nil
}

// OnlyLogs writes the same on both sides of the deadline.
type OnlyLogs struct{ base }

func (r *OnlyLogs) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OnlyLogs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if time.Since(widget.CreationTimestamp.Time) > widget.Spec.TTL.Duration {
		ctrl.LoggerFrom(ctx).Info("past its time")
	}
	widget.Status.Phase = api.Running
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
