package results

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

// awaitGadget asks for a delay, and never sets Requeue.
func (b *base) awaitGadget(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := b.Get(ctx, client.ObjectKeyFromObject(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

// protect sets Requeue, and never asks for a delay.
func (b *base) protect(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if controllerutil.AddFinalizer(widget, api.Finalizer) {
		return ctrl.Result{Requeue: true}, b.Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

// deploy never asks for anything.
func (b *base) deploy(ctx context.Context) (ctrl.Result, error) {
	return ctrl.Result{}, b.Create(ctx, &appsv1.Deployment{})
}

type Discards struct{ base }

func (r *Discards) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.awaitGadget(ctx, widget); err != nil { // want `awaitGadget.*discarded`
		return ctrl.Result{}, err
	}
	return r.deploy(ctx)
}

type BesideError struct{ base }

func (r *BesideError) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if result, err := r.awaitGadget(ctx, widget); err != nil { // want `awaitGadget.*beside an error`
		return result, err
	}
	return r.deploy(ctx)
}

type TestsRequeue struct{ base }

func (r *TestsRequeue) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	result, err := r.awaitGadget(ctx, widget) // want `only Requeue is tested`
	if err != nil || result.Requeue {
		return result, err
	}
	return r.deploy(ctx)
}

type TestsDelay struct{ base }

func (r *TestsDelay) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	result, err := r.protect(ctx, widget) // want `only RequeueAfter is tested`
	if err != nil || result.RequeueAfter > 0 {
		return result, err
	}
	return r.deploy(ctx)
}

type Overwrites struct{ base }

func (r *Overwrites) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	result, err := r.awaitGadget(ctx, widget) // want `awaitGadget`
	if err != nil {
		return result, err
	}
	result, err = r.deploy(ctx)
	return result, err
}

type Phases struct{ base }

func (r *Phases) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for _, phase := range []func(context.Context, *api.Widget) (ctrl.Result, error){r.protect, r.awaitGadget} {
		if _, err := phase(ctx, widget); err != nil { // want `phase`
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

type Forwards struct{ base }

func (r *Forwards) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if result, err := r.protect(ctx, widget); err != nil || result.Requeue {
		return result, err
	}
	if result, err := r.awaitGadget(ctx, widget); err != nil || !result.IsZero() {
		return result, err
	}
	return r.deploy(ctx)
}

type AlwaysEmpty struct{ base }

func (r *AlwaysEmpty) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.deploy(ctx); err != nil {
		return ctrl.Result{}, err
	}
	return r.awaitGadget(ctx, widget)
}

type Merges struct{ base }

func (r *Merges) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var merged ctrl.Result
	for _, phase := range []func(context.Context, *api.Widget) (ctrl.Result, error){r.protect, r.awaitGadget} {
		result, err := phase(ctx, widget)
		if err != nil {
			return ctrl.Result{}, err
		}
		merged = sooner(merged, result)
	}
	return merged, nil
}

func sooner(a, b ctrl.Result) ctrl.Result {
	if a.IsZero() || !b.IsZero() && b.RequeueAfter < a.RequeueAfter {
		return b
	}
	return a
}

// OnlyOnFailure has a helper that asks for a requeue only beside an error.
type OnlyOnFailure struct{ base }

func (r *OnlyOnFailure) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if result, err := r.save(ctx, widget); err != nil {
		return result, err
	}
	return r.deploy(ctx)
}

func (r *OnlyOnFailure) save(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{Requeue: true}, err
	}
	return ctrl.Result{}, nil
}
