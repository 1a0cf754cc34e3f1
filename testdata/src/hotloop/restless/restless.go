// Package restless comes back without pause, other than by a plain time stamp.
package restless

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

type NoUnit struct{ base }

func (r *NoUnit) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *NoUnit) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !widget.Status.Ready {
		return ctrl.Result{RequeueAfter: 5}, nil // want `hotloop/delay: this delay is 5ns`
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

type Always struct{ base }

func (r *Always) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Always) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{RequeueAfter: time.Microsecond}, r.expose(ctx, widget) // want `hotloop/delay`
}

// AtOnce asks for its next step.
type AtOnce struct{ base }

func (r *AtOnce) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AtOnce) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if controllerutil.AddFinalizer(widget, api.Finalizer) {
		return ctrl.Result{RequeueAfter: time.Nanosecond}, r.Update(ctx, widget)
	}
	return ctrl.Result{RequeueAfter: 30 * time.Second}, r.expose(ctx, widget)
}

type Appends struct{ base }

func (r *Appends) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Appends) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Conditions = append(widget.Status.Conditions, metav1.Condition{Type: "Ready", LastTransitionTime: metav1.Now()}) // want `hotloop/timestamp`
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Replaces struct{ base }

func (r *Replaces) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Replaces) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	replace(widget, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, LastTransitionTime: metav1.Now()})
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func replace(widget *api.Widget, condition metav1.Condition) {
	for i, old := range widget.Status.Conditions {
		if old.Type == condition.Type {
			widget.Status.Conditions[i] = condition // want `hotloop/timestamp`
			return
		}
	}
	widget.Status.Conditions = append(widget.Status.Conditions, condition)
}

type ReplacesChanged struct{ base }

func (r *ReplacesChanged) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ReplacesChanged) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	condition := metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, LastTransitionTime: metav1.Now()}
	for i, old := range widget.Status.Conditions {
		if old.Type == condition.Type && old.Status != condition.Status {
			widget.Status.Conditions[i] = condition
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Flips struct{ base }

func (r *Flips) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Flips) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Phase = api.Pending // want `hotloop/flip: saves this value of the Widget's Status.Phase and then another`
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.expose(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = api.Running
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type FlipsCondition struct{ base }

func (r *FlipsCondition) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *FlipsCondition) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.report(ctx, widget, metav1.ConditionUnknown); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.report(ctx, widget, metav1.ConditionTrue)
}

func (b *base) report(ctx context.Context, widget *api.Widget, status metav1.ConditionStatus) error {
	meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Ready", Status: status}) // want `hotloop/flip`
	return b.Status().Update(ctx, widget)
}

type FlipsOnce struct{ base }

func (r *FlipsOnce) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *FlipsOnce) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == "" {
		widget.Status.Phase = api.Pending
		if err := r.Status().Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	widget.Status.Phase = api.Running
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type FlipsWhenNew struct{ base }

func (r *FlipsWhenNew) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *FlipsWhenNew) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ObservedGeneration == widget.Generation {
		return ctrl.Result{}, nil
	}
	widget.Status.Phase = api.Pending
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase, widget.Status.ObservedGeneration = api.Running, widget.Generation
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type FlipsUnseen struct{ base }

func (r *FlipsUnseen) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *FlipsUnseen) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = false
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (b *base) expose(ctx context.Context, widget *api.Widget) error {
	return client.IgnoreAlreadyExists(b.Create(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}))
}
