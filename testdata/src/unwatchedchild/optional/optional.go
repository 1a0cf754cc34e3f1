// Package optional has periods that some objects go without.
package optional

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
	every time.Duration
}

// BySpec comes back only for an object that asks for it.
type BySpec struct{ base }

func (r *BySpec) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *BySpec) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
	_, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error { // want `controls Services that nothing watches, and a finished pass sets a timer only for some objects`
		return ctrl.SetControllerReference(widget, service, r.Scheme())
	})
	if err != nil {
		return ctrl.Result{}, err
	}
	if widget.Spec.TTL.Duration > 0 {
		return ctrl.Result{RequeueAfter: widget.Spec.TTL.Duration}, nil
	}
	return ctrl.Result{}, nil
}

func renewal(secret *corev1.Secret) time.Duration {
	lifetime, err := time.ParseDuration(secret.Annotations["lifetime"])
	if err != nil {
		return 0
	}
	return lifetime / 2
}

// ByHelper comes back only while its Secret has a lifetime.
type ByHelper struct{ base }

func (r *ByHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &secret) // want `reads Secrets that nothing watches, and a finished pass sets a timer only for some objects`
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Message = string(secret.Data["motto"])
	err = r.Status().Update(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: renewal(&secret)}, nil
}

// BySetting has a period for all objects or for none.
type BySetting struct{ base }

func (r *BySetting) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *BySetting) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
	_, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error {
		return ctrl.SetControllerReference(widget, service, r.Scheme())
	})
	if err != nil {
		return ctrl.Result{}, err
	}
	if r.every == 0 {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{RequeueAfter: r.every}, nil
}

func untilNext(widget *api.Widget) time.Duration {
	elapsed := time.Since(widget.Status.Time.Time)
	if elapsed > time.Minute {
		return 0
	}
	return time.Minute - elapsed
}

// ByClock lacks a timer only when it is overdue.
type ByClock struct{ base }

func (r *ByClock) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByClock) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
	_, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error {
		return ctrl.SetControllerReference(widget, service, r.Scheme())
	})
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: untilNext(widget)}, nil
}

func resultOf(widget *api.Widget, isStalled bool) ctrl.Result {
	if isStalled {
		return ctrl.Result{}
	}
	return ctrl.Result{RequeueAfter: widget.Spec.TTL.Duration}
}

// ByOutcome has a period for every object whose pass goes well.
type ByOutcome struct{ base }

func (r *ByOutcome) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByOutcome) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &secret); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Message = string(secret.Data["motto"])
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return resultOf(widget, widget.Spec.Image == ""), nil
}

// AfterWork hands on the result of its work, and otherwise always has a timer.
type AfterWork struct{ base }

func (r *AfterWork) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AfterWork) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if time.Since(widget.Status.Time.Time) > time.Minute {
		return r.refresh(ctx, widget)
	}
	return ctrl.Result{RequeueAfter: untilNext(widget)}, nil
}

func (r *AfterWork) refresh(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &secret); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Message, widget.Status.Time = string(secret.Data["motto"]), metav1.Now()
	return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Update(ctx, widget)
}

// InLastStage stays in the stage that has the child, and comes back seldom.
type InLastStage struct{ base }

func (r *InLastStage) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *InLastStage) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Paused {
		widget.Status.Phase = api.Pending
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	if widget.Status.Phase == api.Running {
		service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
		_, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error { // want `controls Services that nothing watches, and a finished pass may not come back for 1h0m0s`
			return ctrl.SetControllerReference(widget, service, r.Scheme())
		})
		if err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{RequeueAfter: time.Hour}, nil
}
