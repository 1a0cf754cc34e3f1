// Package voidrequeues skips the passes that it has asked for.
package voidrequeues

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

// Early notes the generation before its wait is over.
type Early struct {
	client.Client
	cloud *cloud.Client
}

func (r *Early) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Early) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ObservedGeneration == widget.Generation {
		return ctrl.Result{}, nil
	}
	widget.Status.ObservedGeneration = widget.Generation
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "running" {
		return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Update(ctx, widget) // want `has saved Status.ObservedGeneration, by which that pass does nothing`
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Late notes it afterwards.
type Late struct {
	client.Client
	cloud *cloud.Client
}

func (r *Late) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Late) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ObservedGeneration == widget.Generation {
		return ctrl.Result{}, nil
	}
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "running" {
		return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Update(ctx, widget)
	}
	widget.Status.ObservedGeneration = widget.Generation
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// UntilReady also skips only what is ready.
type UntilReady struct {
	client.Client
	cloud *cloud.Client
}

func (r *UntilReady) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *UntilReady) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ObservedGeneration == widget.Generation && widget.Status.Ready {
		return ctrl.Result{}, nil
	}
	widget.Status.ObservedGeneration = widget.Generation
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "running" {
		return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Update(ctx, widget)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Periodic means to mend drift, and never gets past its hash.
type Periodic struct {
	client.Client
	cloud *cloud.Client
}

func (r *Periodic) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Periodic) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Annotations["applied"] == widget.Spec.Image {
		return ctrl.Result{}, nil
	}
	if err := r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas); err != nil {
		return ctrl.Result{}, err
	}
	metav1.SetMetaDataAnnotation(&widget.ObjectMeta, "applied", widget.Spec.Image)
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Hour}, nil // want `has saved Annotations.applied.`
}

// ThenLooks skips only the change, and goes on to look.
type ThenLooks struct {
	client.Client
	cloud *cloud.Client
}

func (r *ThenLooks) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ThenLooks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ObservedGeneration != widget.Generation {
		widget.Status.ObservedGeneration = widget.Generation
		if err := r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Update(ctx, widget)
	}
	_, err := r.cloud.Describe(ctx, widget.Name)
	return ctrl.Result{}, err
}
