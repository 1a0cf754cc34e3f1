// Package excused holds passes that only log an error, and differ in what an explanation says of that.
package excused

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
	interval time.Duration
	seconds  int
}

type AtInterval struct{ base }

func (r *AtInterval) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	again := ctrl.Result{RequeueAfter: r.interval}
	if err := r.Update(ctx, &corev1.Service{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "asked about")
	}
	return again, nil
}

type InSeconds struct{ base }

func (r *InSeconds) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, &corev1.Service{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "asked about")
	}
	return ctrl.Result{RequeueAfter: time.Duration(r.seconds) * time.Second}, nil
}

func after(delay time.Duration) (ctrl.Result, error) { return ctrl.Result{RequeueAfter: delay}, nil }

type HandsOn struct{ base }

func (r *HandsOn) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, &corev1.Service{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "asked about")
	}
	return after(r.interval)
}

// BySpec has a delay that a user may leave out.
type BySpec struct{ base }

func (r *BySpec) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, &corev1.Service{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "asked about")
	}
	return ctrl.Result{RequeueAfter: time.Duration(len(widget.Spec.Image)) * time.Second}, nil
}

type SpecOrDefault struct{ base }

func (r *SpecOrDefault) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	delay := time.Minute
	if widget.Spec.Replicas != 0 {
		delay = time.Second * time.Duration(widget.Spec.Replicas)
	}
	if err := r.Update(ctx, &corev1.Service{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "asked about")
	}
	return ctrl.Result{RequeueAfter: delay}, nil
}

type AsksHelper struct{ base }

func intervalOf(widget *api.Widget) time.Duration {
	if widget.Spec.Replicas == 0 {
		return time.Minute
	}
	return time.Duration(widget.Spec.Replicas) * time.Second
}

func (r *AsksHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, &corev1.Service{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "asked about")
	}
	return after(intervalOf(widget))
}

type Secondary struct{ base }

func (r *Secondary) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if cause := r.Update(ctx, &corev1.Service{}); cause != nil {
		widget.Status.Message = cause.Error()
		if err := r.Status().Update(ctx, widget); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "asked about")
		}
		return ctrl.Result{}, cause
	}
	return ctrl.Result{}, nil
}

type Resends struct{ base }

func (r *Resends) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Message = "starting"
	if err := r.Status().Update(ctx, widget); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "asked about")
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type LetsGo struct{ base }

func (r *LetsGo) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(widget, "example.com/widget")
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	widget.Status.Message = "leaving"
	if err := r.Status().Update(ctx, widget); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "asked about")
	}
	controllerutil.RemoveFinalizer(widget, "example.com/widget")
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Loses has no excuse, and a later failure that is not asked about.
type Loses struct{ base }

func (r *Loses) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, &corev1.Service{}); err != nil { // want `Update of the Service`
		ctrl.LoggerFrom(ctx).Error(err, "asked about")
	}
	if err := r.Update(ctx, &corev1.Secret{}); err != nil { // want `Update of the Secret`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

type FindsIt struct{ base }

func (r *FindsIt) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	service := &corev1.Service{}
	service.Name = widget.Name
	if err := r.Create(ctx, service); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "asked about")
	}
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Name}, &corev1.Service{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// Waits has also left a wait behind, which says nothing of the failure.
type Waits struct{ base }

func (r *Waits) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	r.checkSoon()
	if err := r.Update(ctx, &corev1.Service{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "asked about")
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

func (r *Waits) checkSoon() ctrl.Result {
	if r.Create(context.Background(), &corev1.Pod{}) == nil {
		return ctrl.Result{RequeueAfter: time.Second}
	}
	return ctrl.Result{}
}

type CountsDown struct{ base }

func (r *CountsDown) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, &corev1.Service{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "asked about")
	}
	if age := time.Since(widget.CreationTimestamp.Time); age < time.Minute {
		return ctrl.Result{RequeueAfter: time.Minute - age}, nil
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(
		wire(&AtInterval{b}), wire(&InSeconds{b}), wire(&HandsOn{b}), wire(&BySpec{b}), wire(&SpecOrDefault{b}), wire(&AsksHelper{b}),
		wire(&Secondary{b}), wire(&Resends{b}), wire(&LetsGo{b}), wire(&Loses{b}), wire(&FindsIt{b}), wire(&CountsDown{b}), wire(&Waits{b}),
	)
}
