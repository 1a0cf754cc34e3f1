// Package marks saves the mark of work that may yet fail.
package marks

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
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

type MarksFirst struct{ base }

func (r *MarksFirst) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *MarksFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ObservedGeneration == widget.Generation {
		return ctrl.Result{}, nil
	}
	widget.Status.ObservedGeneration = widget.Generation // want `forgottenerror/marked: Status.ObservedGeneration is saved even if Resize fails`
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas)
}

func isApplied(widget *api.Widget) bool { return widget.Annotations["applied"] == widget.Spec.Image }

type MarksEitherWay struct{ base }

func (r *MarksEitherWay) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *MarksEitherWay) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if isApplied(widget) {
		return ctrl.Result{}, nil
	}
	failure := r.Create(ctx, &corev1.Pod{})
	widget.Annotations["applied"] = widget.Spec.Image // want `forgottenerror/marked: Annotations\[applied\] is saved even if Create fails`
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if failure != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

type MarksLast struct{ base }

func (r *MarksLast) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *MarksLast) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ObservedGeneration == widget.Generation {
		return ctrl.Result{}, nil
	}
	if err := r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.ObservedGeneration = widget.Generation
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// AsksForMore skips the work only once that has succeeded too.
type AsksForMore struct{ base }

func (r *AsksForMore) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AsksForMore) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ObservedGeneration == widget.Generation && widget.Status.Ready {
		return ctrl.Result{}, nil
	}
	widget.Status.ObservedGeneration, widget.Status.Ready = widget.Generation, false
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type TakesItBack struct{ base }

func (r *TakesItBack) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *TakesItBack) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ObservedGeneration == widget.Generation {
		return ctrl.Result{}, nil
	}
	widget.Status.ObservedGeneration = widget.Generation
	failure := r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas)
	if failure != nil {
		widget.Status.ObservedGeneration = 0
	}
	return ctrl.Result{}, errors.Join(failure, r.Status().Update(ctx, widget))
}
