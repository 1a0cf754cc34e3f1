// Package readiness holds waits for a workload that the pass goes on to change.
package readiness

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func isDeploymentReady(deployment *appsv1.Deployment) bool {
	if deployment.Status.UpdatedReplicas == 1 && deployment.Status.AvailableReplicas == 1 {
		return true
	}
	return deployment.Status.ReadyReplicas > 1
}

func configure(ctx context.Context, c client.Client, deployment *appsv1.Deployment) error {
	if err := c.Create(ctx, &corev1.Secret{}); err != nil {
		return err
	}
	deployment.Spec.MinReadySeconds = 5
	return c.Update(ctx, deployment)
}

type AsksHelper struct{ client.Client }

func (r *AsksHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AsksHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var deployment appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &deployment); err != nil {
		return ctrl.Result{}, err
	}
	if !isDeploymentReady(&deployment) {
		return ctrl.Result{}, nil // want `awaitchange/object`
	}
	return ctrl.Result{}, configure(ctx, r.Client, &deployment)
}

func backendAvailable(ctx context.Context, c client.Client, key client.ObjectKey, backend *appsv1.Deployment) (bool, error) {
	if err := c.Get(ctx, key, backend); err != nil {
		return false, err
	}
	if backend.Status.AvailableReplicas == 3 {
		return true, nil
	}
	return backend.Status.ReadyReplicas == 3, nil
}

type AsksWithError struct{ client.Client }

func (r *AsksWithError) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AsksWithError) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var backend appsv1.Deployment
	isUp, err := backendAvailable(ctx, r.Client, client.ObjectKeyFromObject(widget), &backend)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !isUp {
		return ctrl.Result{}, nil // want `awaitchange/object`
	}
	return ctrl.Result{}, configure(ctx, r.Client, &backend)
}

func isNotReady(deployment *appsv1.Deployment) bool { return !isDeploymentReady(deployment) }

// Repairs stops when all is well.
type Repairs struct{ client.Client }

func (r *Repairs) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Repairs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var deployment appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &deployment); err != nil {
		return ctrl.Result{}, err
	}
	if !isNotReady(&deployment) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, configure(ctx, r.Client, &deployment)
}
