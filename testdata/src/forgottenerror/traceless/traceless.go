// Package traceless polls until its status is ready, which some failures have no bearing on.
package traceless

import (
	"context"
	"log"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (r *base) finish(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.ObservedGeneration = widget.Generation
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if !widget.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

type Logs struct{ base }

func (r *Logs) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Logs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, new(corev1.Service)); err != nil { // want `forgottenerror/`
		log.Print(err)
	}
	return r.finish(ctx, widget)
}

func (r *base) resize(ctx context.Context) error {
	if err := r.Update(ctx, new(appsv1.Deployment)); err != nil { // want `forgottenerror/`
		return nil
	}
	return r.Update(ctx, new(corev1.Service))
}

type Hides struct{ base }

func (r *Hides) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Hides) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.resize(ctx); err != nil {
		return ctrl.Result{}, err
	}
	return r.finish(ctx, widget)
}

// Notes lets the failure decide the test.
type Notes struct{ base }

func (r *Notes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Notes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, new(corev1.Service)); err != nil {
		widget.Status.Ready = false
	}
	return r.finish(ctx, widget)
}

// Flags does so by way of a variable.
type Flags struct{ base }

func (r *Flags) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Flags) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	isReady := true
	if err := r.Update(ctx, new(corev1.Service)); err != nil {
		isReady = false
	}
	widget.Status.Ready = isReady
	return r.finish(ctx, widget)
}

// Keeps has the error at hand when it sets its status.
type Keeps struct{ base }

func (r *Keeps) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Keeps) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Update(ctx, new(corev1.Service))
	if err != nil {
		log.Print(err)
	}
	widget.Status.Ready = err == nil
	return r.finish(ctx, widget)
}
