// Package backoff holds errors that report no failure.
package backoff

import (
	"context"
	"errors"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

type Wraps struct{ base }

func (r *Wraps) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, fmt.Errorf("saving the status: %w", r.Status().Update(ctx, widget)) // want `retrybudget/wrappednil`
}

type WrapsTheRest struct{ base }

func (r *WrapsTheRest) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Update(ctx, widget)
	if apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, fmt.Errorf("saving %s: %v", widget.Name, err) // want `retrybudget/wrappednil`
}

type WrapsOnLeaving struct{ base }

func (r *WrapsOnLeaving) Reconcile(ctx context.Context, widget *api.Widget) (_ ctrl.Result, err error) {
	defer func() { err = fmt.Errorf("reconciling: %w", err) }() // want `retrybudget/wrappednil`
	return ctrl.Result{}, r.Update(ctx, widget)
}

// MeansIt wants an error in either case.
type MeansIt struct{ base }

func (r *MeansIt) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, widget); err != nil || widget.Spec.Image == "" {
		return ctrl.Result{}, fmt.Errorf("no image: %w", err)
	}
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), new(corev1.Pod)); !apierrors.IsNotFound(err) {
		return ctrl.Result{}, fmt.Errorf("the pod is still there: %w", err)
	}
	if widget.Spec.Ref == "" {
		return ctrl.Result{}, fmt.Errorf("no reference: %w", r.Delete(ctx, new(corev1.Pod)))
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

type WaitsOutside struct{ base }

func (r *WaitsOutside) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "running" {
		return ctrl.Result{}, errors.New("still starting") // want `retrybudget/waiting: .*Describe`
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (b *base) gadgetIsReady(ctx context.Context, widget *api.Widget) error {
	var gadget api.Gadget
	if err := b.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &gadget); err != nil {
		return err
	}
	if gadget.Status.Phase == api.Failed {
		return errors.New("the gadget has failed")
	}
	if gadget.Status.Message != "linux" {
		return errors.New("the gadget is of the wrong sort")
	}
	if !gadget.Status.Ready {
		return errors.New("the gadget is not ready") // want `retrybudget/waiting: .*Gadget`
	}
	return nil
}

type WaitsUnwatched struct{ base }

func (r *WaitsUnwatched) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.gadgetIsReady(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

// Polls turns the error into a delay.
type Polls struct{ base }

func (r *Polls) running(ctx context.Context, name string) error {
	machine, err := r.cloud.Describe(ctx, name)
	if err == nil && machine.State != "running" {
		return errors.New("still starting")
	}
	return err
}

func (r *Polls) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if r.running(ctx, widget.Name) != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

// Capped has a limiter of its own.
type Capped struct {
	client.Client
	cloud *cloud.Client
}

func (r *Capped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, req.Name)
	if err == nil && machine.State != "running" {
		return ctrl.Result{}, errors.New("still starting")
	}
	return ctrl.Result{}, err
}

func (r *Capped) SetupWithManager(mgr ctrl.Manager) error {
	limiter := workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](time.Second, time.Minute)
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithOptions(controller.Options{RateLimiter: limiter}).Complete(r)
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(
		wire(&Wraps{b}), wire(&WrapsTheRest{b}), wire(&WrapsOnLeaving{b}), wire(&MeansIt{b}),
		wire(&WaitsOutside{b}), wire(&WaitsUnwatched{b}), wire(&Polls{b}),
	)
}
