// Package children meets conflicts on other objects.
package children

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

// Filtered does not hear of the status that it has met.
type Filtered struct{ client.Client }

func (r *Filtered) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&appsv1.Deployment{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Filtered) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var deployment appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &deployment); err != nil {
		return ctrl.Result{}, err
	}
	deployment.Spec.Replicas = &widget.Spec.Replicas
	err := r.Update(ctx, &deployment) // want `filteredwakeup/child: ignores a conflict on the Deployment`
	if apierrors.IsConflict(err) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

// Unwatched carries on after its helper.
type Unwatched struct{ client.Client }

func (r *Unwatched) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unwatched) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.publish(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Unwatched) publish(ctx context.Context, widget *api.Widget) error {
	var config corev1.ConfigMap
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &config); err != nil {
		return err
	}
	config.Data = map[string]string{"image": widget.Spec.Image}
	if err := r.Update(ctx, &config); err != nil && !apierrors.IsConflict(err) { // want `filteredwakeup/child: .*ConfigMap`
		return err
	}
	return nil
}

type Owned struct{ client.Client }

func (r *Owned) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&appsv1.Deployment{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Owned) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var deployment appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &deployment); err != nil {
		return ctrl.Result{}, err
	}
	deployment.Spec.Replicas = &widget.Spec.Replicas
	err := r.Update(ctx, &deployment)
	if apierrors.IsConflict(err) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

type Requeues struct{ client.Client }

func (r *Requeues) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Requeues) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var deployment appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &deployment); err != nil {
		return ctrl.Result{}, err
	}
	deployment.Spec.Replicas = &widget.Spec.Replicas
	err := r.Update(ctx, &deployment)
	if apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, err
}

// Patches makes up for the update.
type Patches struct{ client.Client }

func (r *Patches) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Patches) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var deployment appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &deployment); err != nil {
		return ctrl.Result{}, err
	}
	deployment.Spec.Replicas = &widget.Spec.Replicas
	err := r.Update(ctx, &deployment)
	if apierrors.IsConflict(err) {
		err = r.Patch(ctx, &deployment, client.Merge)
	}
	return ctrl.Result{}, err
}
