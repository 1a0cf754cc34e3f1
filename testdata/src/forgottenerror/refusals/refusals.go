// Package refusals is told to try again later.
package refusals

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

type Throttled struct{ base }

func (r *Throttled) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Throttled) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.cloud.Launch(ctx, widget.Name)
	var status *cloud.StatusError
	if errors.As(err, &status) && status.Code == http.StatusTooManyRequests {
		return ctrl.Result{}, nil // want `forgottenerror/busy: the pass stops at the status 429`
	}
	return ctrl.Result{}, err
}

type Posts struct{ base }

func (r *Posts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Posts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	response, err := http.Post(widget.Spec.Ref, "text/plain", nil)
	if err != nil {
		return ctrl.Result{}, err
	}
	defer response.Body.Close()
	if response.StatusCode >= 500 {
		return ctrl.Result{}, nil // want `forgottenerror/busy: the pass stops at a 5xx status`
	}
	return ctrl.Result{}, nil
}

type TimesOut struct{ base }

func (r *TimesOut) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *TimesOut) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.cloud.Launch(ctx, widget.Name)
	if errors.Is(err, context.DeadlineExceeded) {
		return ctrl.Result{}, nil // want `forgottenerror/busy: the pass stops at the error DeadlineExceeded`
	}
	return ctrl.Result{}, err
}

type Unreachable struct{ base }

func (r *Unreachable) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unreachable) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.cloud.Launch(ctx, widget.Name)
	if err != nil && strings.Contains(err.Error(), "connection refused") {
		return ctrl.Result{}, nil // want `forgottenerror/busy: the pass stops at an error that holds "connection refused"`
	}
	return ctrl.Result{}, err
}

type notNow struct{ after time.Duration }

func (*notNow) Error() string { return "not now" }

func (r *base) grow(ctx context.Context, widget *api.Widget) error {
	if err := r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas); err != nil {
		return err
	}
	if widget.Status.ExternalID == "" {
		return &notNow{after: time.Minute}
	}
	return nil
}

type LosesDelay struct{ base }

func (r *LosesDelay) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *LosesDelay) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.grow(ctx, widget)
	var later *notNow
	if errors.As(err, &later) {
		return ctrl.Result{}, nil // want `forgottenerror/busy: the pass stops at an error of the type notNow`
	}
	return ctrl.Result{}, err
}

type KeepsDelay struct{ base }

func (r *KeepsDelay) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *KeepsDelay) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.grow(ctx, widget)
	var later *notNow
	if errors.As(err, &later) {
		return ctrl.Result{RequeueAfter: later.after}, nil
	}
	return ctrl.Result{}, err
}

// Rejected gives up on a mistake, which no retry would mend.
type Rejected struct{ base }

func (r *Rejected) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Rejected) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.cloud.Launch(ctx, widget.Name)
	var status *cloud.StatusError
	if errors.As(err, &status) && status.Code == http.StatusBadRequest {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

// GivesUp stops for another reason than the timeout.
type GivesUp struct{ base }

func (r *GivesUp) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *GivesUp) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.cloud.Launch(ctx, widget.Name)
	if errors.Is(err, context.DeadlineExceeded) {
		if widget.Spec.Paused {
			return ctrl.Result{}, nil
		}
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, err
}

func delayFor(err error) ctrl.Result {
	var later *notNow
	if errors.As(err, &later) {
		return ctrl.Result{RequeueAfter: later.after}
	}
	return ctrl.Result{}
}

// DecidesTwice has worked out its Result before it looks at the error again.
type DecidesTwice struct{ base }

func (r *DecidesTwice) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *DecidesTwice) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.grow(ctx, widget)
	result := delayFor(err)
	var later *notNow
	if errors.As(err, &later) {
		return result, nil
	}
	return result, err
}

type Sorts struct{ base }

func (r *Sorts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func resultFor(err error) ctrl.Result {
	var status *cloud.StatusError
	if errors.As(err, &status) && status.Code == http.StatusTooManyRequests {
		return ctrl.Result{} // want `forgottenerror/busy: the pass stops at the status 429`
	}
	return ctrl.Result{RequeueAfter: time.Minute}
}

func (r *Sorts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		return resultFor(err), nil
	}
	return ctrl.Result{}, nil
}
