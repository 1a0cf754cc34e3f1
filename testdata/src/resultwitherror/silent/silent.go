package silent

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// Either returns a delay on success and an error on failure.
type Either struct{ client.Client }

func (r *Either) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	err := r.Get(ctx, req.NamespacedName, &widget)
	if err != nil {
		return ctrl.Result{}, err
	} else if widget.Spec.Paused {
		return ctrl.Result{RequeueAfter: time.Minute}, err
	}
	if delay, err := r.step(ctx, &widget); err != nil || delay > 0 {
		return ctrl.Result{RequeueAfter: delay}, err
	}
	result, err := r.poll(ctx, &widget)
	if err != nil {
		return result, err
	}
	return result, nil
}

func (r *Either) step(ctx context.Context, widget *api.Widget) (time.Duration, error) {
	if err := r.Update(ctx, widget); err != nil {
		return 0, err
	}
	return widget.Spec.TTL.Duration, nil
}

func (r *Either) poll(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Update(ctx, widget)
}

// Wrapped logs the error of its step and keeps the delay.
type Wrapped struct{ client.Client }

func (r *Wrapped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	result, err := r.step(ctx, req)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "retrying later")
	}
	return result, nil
}

func (r *Wrapped) step(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Get(ctx, req.NamespacedName, new(api.Widget)); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err
	}
	return ctrl.Result{}, nil
}

// Deferred adds an error only when saving fails.
type Deferred struct{ client.Client }

func (r *Deferred) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, err
	}
	defer func() { err = r.Status().Update(ctx, &widget) }()
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}
