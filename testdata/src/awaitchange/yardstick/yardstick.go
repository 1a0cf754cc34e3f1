// Package yardstick holds waits whose test reads more of an object than its status.
package yardstick

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type BelowSpec struct{ client.Client }

func (r *BelowSpec) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *BelowSpec) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var d appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &d); err != nil {
		return ctrl.Result{}, err
	}
	if d.Status.ReadyReplicas < *d.Spec.Replicas {
		return ctrl.Result{}, nil // want `awaitchange/object`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type SpecFirst struct{ client.Client }

func (r *SpecFirst) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SpecFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var d appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &d); err != nil {
		return ctrl.Result{}, err
	}
	if *d.Spec.Replicas > d.Status.ReadyReplicas {
		return ctrl.Result{}, nil // want `awaitchange/object`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type InHelper struct{ client.Client }

func (r *InHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *InHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var d appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &d); err != nil {
		return ctrl.Result{}, err
	}
	if !rolled(&d) {
		return ctrl.Result{}, nil // want `awaitchange/object`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

func rolled(d *appsv1.Deployment) bool {
	return d.Spec.Replicas != nil && d.Status.UpdatedReplicas == *d.Spec.Replicas && d.Status.ObservedGeneration >= d.Generation && d.DeletionTimestamp == nil
}

type WithDeletion struct{ client.Client }

func (r *WithDeletion) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *WithDeletion) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var p corev1.Pod
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &p); err != nil {
		return ctrl.Result{}, err
	}
	if !up(&p) {
		return ctrl.Result{}, nil // want `awaitchange/object`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

func up(p *corev1.Pod) bool {
	if p.DeletionTimestamp != nil || p.Spec.NodeName == "" {
		return false
	}
	for _, c := range p.Status.Conditions {
		if c.Type == corev1.PodReady {
			return c.Status == corev1.ConditionTrue
		}
	}
	return false
}

type ClearsAway struct{ client.Client }

func (r *ClearsAway) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ClearsAway) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var j batchv1.Job
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &j); err != nil {
		return ctrl.Result{}, err
	}
	if j.Status.Succeeded < *j.Spec.Completions {
		return ctrl.Result{}, nil // want `awaitchange/object`
	}
	return ctrl.Result{}, r.Delete(ctx, &j)
}

type AsPlainError struct{ client.Client }

func (r *AsPlainError) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AsPlainError) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var g api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &g); err != nil {
		return ctrl.Result{}, err
	}
	if err := check(&g); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "waiting")
		return ctrl.Result{}, nil // want `awaitchange/object`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

func check(g *api.Gadget) error {
	if !g.Status.Ready {
		return fmt.Errorf("gadget %s is not ready", g.Name)
	}
	return nil
}

type BesideOwnStatus struct{ client.Client }

func (r *BesideOwnStatus) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *BesideOwnStatus) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var g api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &g); err != nil {
		return ctrl.Result{}, err
	}
	if !g.Status.Ready && widget.Status.Phase != api.Running {
		return ctrl.Result{}, nil // want `awaitchange/object`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

// Owns is told of the change.
type Owns struct{ client.Client }

func (r *Owns) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&appsv1.Deployment{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Owns) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var d appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &d); err != nil {
		return ctrl.Result{}, err
	}
	if d.Status.ReadyReplicas < *d.Spec.Replicas {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

// Scales stops when all is as wanted.
type Scales struct{ client.Client }

func (r *Scales) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Scales) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var d appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &d); err != nil {
		return ctrl.Result{}, err
	}
	if d.Status.Replicas == *d.Spec.Replicas && *d.Spec.Replicas == widget.Spec.Replicas {
		return ctrl.Result{}, nil
	}
	d.Spec.Replicas = &widget.Spec.Replicas
	return ctrl.Result{}, r.Update(ctx, &d)
}
