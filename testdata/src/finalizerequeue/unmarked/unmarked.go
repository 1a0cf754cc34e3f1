// Package unmarked has guards before its cleanup that do not hold back the pass after a conflict.
package unmarked

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Disks interface {
	DeleteDisk(ctx context.Context, id string) error
}

type base struct {
	client.Client
	disks Disks
}

func isHeld(widget *api.Widget) bool {
	return !widget.DeletionTimestamp.IsZero() && controllerutil.ContainsFinalizer(widget, api.Finalizer)
}

func (r *base) release(ctx context.Context, widget *api.Widget) error {
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return r.Update(ctx, widget)
}

type MarksTooLate struct{ base }

func (r *MarksTooLate) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *MarksTooLate) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !isHeld(widget) {
		return ctrl.Result{}, nil
	}
	if widget.Status.ExternalID != "" {
		if err := r.disks.DeleteDisk(ctx, widget.Status.ExternalID); err != nil { // want `finalizerequeue/conflict`
			return ctrl.Result{}, err
		}
	}
	if err := r.release(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.ExternalID = ""
	return ctrl.Result{}, nil
}

type MarksInTime struct{ base }

func (r *MarksInTime) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *MarksInTime) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !isHeld(widget) {
		return ctrl.Result{}, nil
	}
	if widget.Status.ExternalID != "" {
		if err := r.disks.DeleteDisk(ctx, widget.Status.ExternalID); err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.ExternalID = ""
		if err := r.Status().Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.release(ctx, widget)
}

func (r *base) isMounted(ctx context.Context) (bool, error) {
	var pods corev1.PodList
	err := r.List(ctx, &pods)
	return len(pods.Items) > 0, err
}

type GatesOnlySome struct{ base }

func (r *GatesOnlySome) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Pod{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *GatesOnlySome) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !isHeld(widget) {
		return ctrl.Result{}, nil
	}
	if widget.Spec.Ref != "" {
		isMounted, err := r.isMounted(ctx)
		if err != nil {
			return ctrl.Result{}, err
		}
		if isMounted {
			return ctrl.Result{}, nil
		}
	}
	if err := r.disks.DeleteDisk(ctx, widget.Name); err != nil { // want `finalizerequeue/conflict`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, widget)
}
