// Package turns waits for others to go first.
package turns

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

type base struct {
	client.Client
}

type OneAtATime struct{ base }

func (r *OneAtATime) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OneAtATime) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var widgets api.WidgetList
	if err := r.List(ctx, &widgets); err != nil {
		return ctrl.Result{}, err
	}
	for _, other := range widgets.Items {
		if other.Name != widget.Name && other.Status.Phase == api.Running {
			return ctrl.Result{}, nil // want `awaitchange/peer: waits on another Widget's Status.Phase`
		}
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

func isAnotherAtWork(widget *api.Widget, all []api.Widget) bool {
	for i := range all {
		if all[i].UID == widget.UID {
			continue
		}
		if !all[i].Status.Ready {
			return true
		}
	}
	return false
}

type Queues struct{ base }

func (r *Queues) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Queues) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var widgets api.WidgetList
	if err := r.List(ctx, &widgets); err != nil {
		return ctrl.Result{}, err
	}
	if isAnotherAtWork(widget, widgets.Items) {
		return ctrl.Result{}, nil // want `awaitchange/peer`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

type KeepsToQuota struct{ base }

func (r *KeepsToQuota) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *KeepsToQuota) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var widgets api.WidgetList
	if err := r.List(ctx, &widgets); err != nil {
		return ctrl.Result{}, err
	}
	running := 0
	for _, other := range widgets.Items {
		if other.Spec.Ref == widget.Spec.Ref && other.Status.Phase == api.Running {
			running++
		}
	}
	if running >= int(widget.Spec.Replicas) {
		return ctrl.Result{}, nil // want `awaitchange/limit: waits while the count of Widgets is at a limit`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

type GoesLast struct{ base }

func (r *GoesLast) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *GoesLast) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{}, nil // want `awaitchange/finalizer: waits for another finalizer to go, but every watch on Widgets drops that change`
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type GoesAfterBackup struct{ base }

func (r *GoesAfterBackup) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *GoesAfterBackup) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if controllerutil.ContainsFinalizer(widget, "example.com/backup") {
		return ctrl.Result{}, nil // want `awaitchange/finalizer`
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type HearsThemGo struct{ base }

func (r *HearsThemGo) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *HearsThemGo) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || len(widget.Finalizers) > 1 {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
