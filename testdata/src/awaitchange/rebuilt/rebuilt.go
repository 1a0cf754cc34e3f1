// Package rebuilt replaces a child that it has found to differ with one that it builds, and stops.
package rebuilt

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (r *base) roll(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var stored appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &stored); err != nil {
		return ctrl.Result{}, err
	}
	if stored.Annotations["image"] != widget.Spec.Image || *stored.Spec.Replicas != widget.Spec.Replicas {
		wanted := &appsv1.Deployment{Spec: appsv1.DeploymentSpec{Replicas: &widget.Spec.Replicas}}
		wanted.Name, wanted.Namespace = widget.Name, widget.Namespace
		if err := r.Update(ctx, wanted); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // want `awaitchange/changed: waits after the Update of the Deployment, .* nothing watches Deployments`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

type Unwatched struct{ base }

func (r *Unwatched) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unwatched) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return r.roll(ctx, widget)
}

type Watched struct{ base }

func (r *Watched) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Secret{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Watched) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var stored corev1.Secret
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &stored); err != nil {
		return ctrl.Result{}, err
	}
	if string(stored.Data["ref"]) != widget.Spec.Ref {
		changed := stored.DeepCopy()
		changed.Data = map[string][]byte{"ref": []byte(widget.Spec.Ref)}
		if err := r.Update(ctx, changed); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // asked about: Watched
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}
