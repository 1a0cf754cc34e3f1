package result

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Pairs struct {
	client.Client
	interval time.Duration
	next     func() time.Duration
}

func (r *Pairs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err // want `the delay is ignored beside a non-nil error, so the Widget is retried with back-off`
	}
	if widget.Spec.Image == "" {
		return ctrl.Result{Requeue: true, RequeueAfter: r.interval}, errors.New("no image") // want `the delay is ignored`
	}
	if widget.Spec.Ref == "" {
		return ctrl.Result{RequeueAfter: time.Hour}, reconcile.TerminalError(errors.New("no ref")) // want `so the Widget is not retried at all`
	}
	if err := r.Update(ctx, &widget); err != nil {
		return ctrl.Result{RequeueAfter: r.next()}, err // want `the delay is ignored`
	}
	if widget.Spec.Paused {
		return later(nil)
	}
	if err := r.Delete(ctx, &widget); err != nil {
		return later(err) // want `the delay is ignored`
	}
	return r.save(ctx, &widget)
}

func (r *Pairs) save(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{RequeueAfter: 5 * time.Second}, err // want `the delay is ignored`
	}
	return ctrl.Result{}, nil
}

func later(err error) (ctrl.Result, error) { return ctrl.Result{RequeueAfter: time.Minute}, err }
