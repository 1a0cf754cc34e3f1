// Package stamps writes the time on every pass.
package stamps

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type Plain struct{ client.Client }

func (r *Plain) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Time = metav1.Now() // want `writes the current time to the Widget's Status.Time on every such pass`
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Plain) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

// Settled stamps in the state that it stays in.
type Settled struct{ client.Client }

func (r *Settled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase == "" {
		widget.Status.Phase = api.Pending
		return ctrl.Result{}, r.Status().Update(ctx, &widget)
	}
	widget.Status.Phase = api.Running
	widget.Status.Time = metav1.Time{Time: time.Now()} // want `writes the current time to the Widget's Status.Time on every such pass`
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Settled) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

// Compared defeats its own test for a change.
type Compared struct{ client.Client }

func (r *Compared) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := widget.DeepCopy()
	widget.Status.Time = metav1.NewTime(time.Now().Add(time.Hour)) // want `writes the current time to the Widget's Status.Time on every such pass`
	if equality.Semantic.DeepEqual(before.Status, widget.Status) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Compared) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

// Moved stamps once it has dealt with a change.
type Moved struct{ client.Client }

func (r *Moved) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.ExternalID != widget.Spec.Ref {
		widget.Status.ExternalID = widget.Spec.Ref
		return ctrl.Result{}, r.Status().Update(ctx, &widget)
	}
	widget.Status.Time = metav1.Now() // want `writes the current time to the Widget's Status.Time on every such pass`
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Moved) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

// Tidy stamps also when there was nothing to delete.
type Tidy struct{ client.Client }

func (r *Tidy) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Delete(ctx, &corev1.Secret{}); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Time = metav1.Now() // want `writes the current time to the Widget's Status.Time on every such pass`
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Tidy) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

type Annotated struct{ client.Client }

func (r *Annotated) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Annotations["synced"] = time.Now().Format(time.RFC3339) // want `writes the current time to the Widget's Annotations.synced. on every such pass`
	return ctrl.Result{}, r.Update(ctx, &widget)
}

func (r *Annotated) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}

type Replaced struct{ client.Client }

func (r *Replaced) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Conditions = []metav1.Condition{{Type: "Ready", LastTransitionTime: metav1.Now()}} // want `writes the current time to the Widget's Status.Conditions on every such pass`
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (r *Replaced) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Complete(r)
}
