// Package causes has returns that a watch makes up for, with the reason some way before them.
package causes

import (
	"context"
	"errors"

	batchv1 "k8s.io/api/batch/v1"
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

var errBusy = errors.New("busy")

// BySentinel hears of the Job that a helper finds active.
type BySentinel struct{ base }

func (r *BySentinel) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *BySentinel) check(ctx context.Context, widget *api.Widget) error {
	var job batchv1.Job
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &job); err != nil {
		return err
	}
	if job.Spec.Suspend != nil {
		return errBusy
	}
	return nil
}

func quietIfBusy(err error) (ctrl.Result, error) {
	if errors.Is(err, errBusy) {
		return ctrl.Result{}, nil // asked about: BySentinel
	}
	return ctrl.Result{}, err
}

func (r *BySentinel) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.check(ctx, widget); err != nil {
		return quietIfBusy(err)
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

// ByFlag hears of the label that it has saved.
type ByFlag struct{ base }

func (r *ByFlag) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByFlag) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	isChanged := false
	if _, isSet := widget.Labels["old"]; isSet {
		delete(widget.Labels, "old")
		isChanged = true
	}
	if isChanged {
		if err := r.Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // asked about: ByFlag
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

// Paused hears when its spec is changed.
type Paused struct{ base }

func (r *Paused) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Paused) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if spec := widget.Spec; spec.Paused {
		return ctrl.Result{}, nil // asked about: Paused
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

// PicksDelay skips nothing, so its spec is no reason to stop.
type PicksDelay struct{ base }

func (r *PicksDelay) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *PicksDelay) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &corev1.Pod{}); err != nil {
		return ctrl.Result{}, err
	}
	if widget.Spec.TTL.Duration > 0 {
		return ctrl.Result{}, nil // asked about: PicksDelay
	}
	return ctrl.Result{}, nil
}

// LooksOutside has more to look at than its spec.
type LooksOutside struct{ base }

func (r *LooksOutside) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *LooksOutside) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Ref != "" {
		if _, err := r.cloud.Describe(ctx, widget.Spec.Ref); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // asked about: LooksOutside
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

// DecidesItself stops at a status that only a pass of its own would change.
type DecidesItself struct{ base }

func (r *DecidesItself) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *DecidesItself) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Message != "" {
		return ctrl.Result{}, nil // asked about: DecidesItself
	}
	widget.Status.Message = "seen"
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// HasNoFallback tests its spec, but stops for the Secret.
type HasNoFallback struct{ base }

func (r *HasNoFallback) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *HasNoFallback) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &corev1.Secret{}); err != nil {
		if client.IgnoreNotFound(err) != nil {
			return ctrl.Result{}, err
		}
		if widget.Spec.Image == "" {
			return ctrl.Result{}, nil // asked about: HasNoFallback
		}
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}
