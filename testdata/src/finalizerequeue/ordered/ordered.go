// Package ordered cleans up by a list of steps, whose order says whether the call comes before the wait.
package ordered

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

type step func(context.Context, *api.Widget) (ctrl.Result, error)

func (b *base) terminate(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := b.cloud.Terminate(ctx, widget.Status.ExternalID)
	return ctrl.Result{}, err
}

func (b *base) drain(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := b.List(ctx, &pods, client.InNamespace(widget.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	if len(pods.Items) > 0 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

// release drops the finalizer by a patch, which meets no conflict.
func (b *base) release(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	before := widget.DeepCopy()
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, b.Patch(ctx, widget, client.MergeFrom(before))
}

type CallsFirst struct{ base }

func (r *CallsFirst) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *CallsFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	for _, run := range []step{r.terminate, r.drain} {
		if result, err := run(ctx, widget); err != nil || !result.IsZero() {
			return result, err // want `finalizerequeue/unguarded: .*Terminate`
		}
	}
	return r.release(ctx, widget)
}

type WaitsFirst struct{ base }

func (r *WaitsFirst) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *WaitsFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	for _, run := range []step{r.drain, r.terminate} {
		if result, err := run(ctx, widget); err != nil || !result.IsZero() {
			return result, err
		}
	}
	return r.release(ctx, widget)
}

type stage interface {
	run(ctx context.Context, widget *api.Widget) (ctrl.Result, error)
}

type terminator struct{ *base }

func (t terminator) run(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return t.terminate(ctx, widget)
}

type drainer struct{ *base }

func (d drainer) run(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return d.drain(ctx, widget)
}

type StageCallsFirst struct{ base }

func (r *StageCallsFirst) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *StageCallsFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	for _, next := range []stage{terminator{&r.base}, drainer{&r.base}} {
		if result, err := next.run(ctx, widget); err != nil || !result.IsZero() {
			return result, err // want `finalizerequeue/unguarded: .*Terminate`
		}
	}
	return r.release(ctx, widget)
}

type StageWaitsFirst struct{ base }

func (r *StageWaitsFirst) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *StageWaitsFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	for _, next := range []stage{drainer{&r.base}, terminator{&r.base}} {
		if result, err := next.run(ctx, widget); err != nil || !result.IsZero() {
			return result, err
		}
	}
	return r.release(ctx, widget)
}

type task struct {
	name string
	run  step
}

type TaskCallsFirst struct{ base }

func (r *TaskCallsFirst) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *TaskCallsFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	for _, next := range []task{{"terminate", r.terminate}, {"drain", r.drain}} {
		result, err := next.run(ctx, widget)
		if err != nil {
			return ctrl.Result{}, fmt.Errorf("%s: %w", next.name, err)
		}
		if !result.IsZero() {
			return result, nil // want `finalizerequeue/unguarded: .*Terminate`
		}
	}
	return r.release(ctx, widget)
}

type TaskWaitsFirst struct{ base }

func (r *TaskWaitsFirst) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *TaskWaitsFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	for _, next := range []task{{"drain", r.drain}, {"terminate", r.terminate}} {
		result, err := next.run(ctx, widget)
		if err != nil {
			return ctrl.Result{}, fmt.Errorf("%s: %w", next.name, err)
		}
		if !result.IsZero() {
			return result, nil
		}
	}
	return r.release(ctx, widget)
}

type AppendsWait struct{ base }

func (r *AppendsWait) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AppendsWait) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	steps := []step{r.terminate}
	if widget.Spec.Replicas > 0 {
		steps = append(steps, r.drain)
	}
	for i := 0; i < len(steps); i++ {
		if result, err := steps[i](ctx, widget); err != nil || !result.IsZero() {
			return result, err // want `finalizerequeue/unguarded: .*Terminate`
		}
	}
	return r.release(ctx, widget)
}

type AppendsCall struct{ base }

func (r *AppendsCall) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AppendsCall) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	steps := []step{r.drain}
	if widget.Spec.Ref != "" {
		steps = append(steps, r.terminate)
	}
	for i := 0; i < len(steps); i++ {
		if result, err := steps[i](ctx, widget); err != nil || !result.IsZero() {
			return result, err
		}
	}
	return r.release(ctx, widget)
}
