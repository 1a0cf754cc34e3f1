// Package redundant watches one kind twice.
package redundant

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

type Twins struct{ client.Client }

func (r *Twins) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

// wired: widget Twins.Reconcile Widget: for Widget, owns Job (redundant), owns Job (redundant)
func (r *Twins) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&batchv1.Job{}).
		Owns(&batchv1.Job{}).
		Complete(r)
}

type Filtered struct{ client.Client }

func (r *Filtered) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

// wired: widget Filtered.Reconcile Widget: for Widget, owns Job (no status) (redundant), owns Job
func (r *Filtered) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&batchv1.Job{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Owns(&batchv1.Job{}).
		Complete(r)
}

type AnyOwner struct{ client.Client }

func (r *AnyOwner) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

// wired: widget AnyOwner.Reconcile Widget: for Widget, owns Job (redundant), owns Job
func (r *AnyOwner) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&batchv1.Job{}).
		Watches(&batchv1.Job{}, handler.EnqueueRequestForOwner(mgr.GetScheme(), mgr.GetRESTMapper(), &api.Widget{})).
		Complete(r)
}

type OtherOwner struct{ client.Client }

func (r *OtherOwner) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

// wired: widget OtherOwner.Reconcile Widget: for Widget, owns Job, owns Job
func (r *OtherOwner) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&batchv1.Job{}).
		Watches(&batchv1.Job{}, handler.EnqueueRequestForOwner(mgr.GetScheme(), mgr.GetRESTMapper(), &batchv1.CronJob{})).
		Complete(r)
}

type Optional struct{ client.Client }

func (r *Optional) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

// wired: widget Optional.Reconcile Widget: for Widget, owns Job, owns Job (redundant)
func (r *Optional) Setup(mgr ctrl.Manager, isLarge bool) error {
	b := ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{})
	if isLarge {
		b.Owns(&batchv1.Job{})
	}
	return b.Complete(r)
}
