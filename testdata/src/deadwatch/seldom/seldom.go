// Package seldom has generation tests whose loss no timer makes up for soon.
package seldom

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

// Hourly comes back, but late.
type Hourly struct{ base }

func (r *Hourly) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r)) // want `status of Gadgets, which the pass reads, and a finished pass may not come back for 1h0m0s`
}

func (r *Hourly) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &gadget)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = gadget.Status.Ready
	err = r.Status().Update(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Hour}, nil
}

// OnRequest comes back only for an object that has an interval.
type OnRequest struct{ base }

func (r *OnRequest) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r)) // want `status of Gadgets, which the pass reads, and a finished pass sets a timer only for some objects`
}

func (r *OnRequest) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &gadget)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = gadget.Status.Ready
	err = r.Status().Update(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	var result ctrl.Result
	if widget.Spec.TTL.Duration != 0 {
		result.RequeueAfter = widget.Spec.TTL.Duration
	}
	return result, nil
}

// Often needs no event.
type Often struct{ base }

func (r *Often) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Often) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &gadget)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = gadget.Status.Ready
	err = r.Status().Update(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// InLiteral puts what it reads in a new status.
type InLiteral struct{ base }

func (r *InLiteral) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r)) // want `status of Gadgets, which the pass reads, so the Widget misses them until an unrelated event`
}

func (r *InLiteral) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &gadget)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Conditions = []metav1.Condition{{Type: "Gadget", Message: gadget.Status.Message}}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// OnlyLogs has no use for what it reads.
type OnlyLogs struct{ base }

func (r *OnlyLogs) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OnlyLogs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &gadget)
	if err != nil {
		return ctrl.Result{}, err
	}
	ctrl.Log.Info("found", "message", gadget.Status.Message)
	return ctrl.Result{}, nil
}
