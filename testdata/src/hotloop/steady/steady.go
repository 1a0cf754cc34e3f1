// Package steady writes the time without waking itself for good.
package steady

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

type Filtered struct{ client.Client }

func (r *Filtered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Time = metav1.Now()
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Filtered) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

type Condition struct{ client.Client }

func (r *Condition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Ready", LastTransitionTime: metav1.Now()})
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Condition) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

type Once struct{ client.Client }

func (r *Once) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Time.IsZero() {
		widget.Status.Time = metav1.Now()
	}
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Once) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

type Elapsed struct{ client.Client }

func (r *Elapsed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if time.Since(widget.Status.Time.Time) > time.Hour {
		widget.Status.Time = metav1.Now()
	}
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Elapsed) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

type Transition struct{ client.Client }

func (r *Transition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase != api.Running {
		widget.Status.Phase = api.Running
		widget.Status.Time = metav1.Now()
	}
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Transition) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

type Either struct{ client.Client }

func (r *Either) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !widget.Status.Ready || widget.Status.ObservedGeneration != widget.Generation {
		widget.Status.Ready, widget.Status.ObservedGeneration = true, widget.Generation
		widget.Status.Time = metav1.Now()
	}
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Either) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

// Kept keeps the time of a condition that has not changed.
type Kept struct{ client.Client }

func (r *Kept) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, LastTransitionTime: metav1.Now()}
	for _, old := range widget.Status.Conditions {
		if old.Status == ready.Status {
			ready.LastTransitionTime = old.LastTransitionTime
		}
	}
	widget.Status.Conditions = []metav1.Condition{ready}
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Kept) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

// Mended stamps only the pass that mends another object.
type Mended struct{ client.Client }

func (r *Mended) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var config corev1.ConfigMap
	if err := r.Get(ctx, req.NamespacedName, &config); err != nil || config.Data["image"] == widget.Spec.Image {
		return ctrl.Result{}, err
	}
	config.Data["image"] = widget.Spec.Image
	if err := r.Update(ctx, &config); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Time = metav1.Now()
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Mended) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

// Made stamps only the pass that makes its child.
type Made struct{ client.Client }

func (r *Made) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if err := r.Create(ctx, job); err != nil {
		return ctrl.Result{}, client.IgnoreAlreadyExists(err)
	}
	widget.Status.Time = metav1.Now()
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Made) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

// Unsaved does not save the status.
type Unsaved struct{ client.Client }

func (r *Unsaved) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Time = metav1.Now()
	return ctrl.Result{}, r.Update(ctx, &widget)
}

func (r *Unsaved) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}
