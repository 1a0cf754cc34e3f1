// Package handled holds errors that are not returned at once, and are not forgotten.
package handled

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/client-go/util/retry"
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

type Reasons struct{ base }

func (r *Reasons) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &batchv1.Job{}); err != nil && !apierrors.IsAlreadyExists(err) {
		return ctrl.Result{}, err
	}
	err := r.Update(ctx, widget)
	switch {
	case apierrors.IsInvalid(err):
		return ctrl.Result{}, reconcile.TerminalError(err)
	case apierrors.IsForbidden(err):
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, client.IgnoreNotFound(err)
}

type Sentinel struct{ base }

func (r *Sentinel) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.cloud.Terminate(ctx, widget.Name)
	if errors.Is(err, cloud.ErrGone) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

type StatusCode struct{ base }

func (r *StatusCode) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.cloud.Launch(ctx, widget.Name)
	var refused *cloud.StatusError
	if errors.As(err, &refused) && refused.Code == http.StatusBadRequest {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

type Requeues struct{ base }

func (r *Requeues) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &batchv1.Job{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "creating the job")
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

type Aggregates struct{ base }

func (r *Aggregates) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var errs []error
	for range widget.Spec.Replicas {
		if err := r.Create(ctx, &corev1.Pod{}); err != nil {
			errs = append(errs, err)
		}
	}
	return ctrl.Result{}, utilerrors.NewAggregate(errs)
}

type DeferredPatch struct{ base }

func (r *DeferredPatch) Reconcile(ctx context.Context, widget *api.Widget) (_ ctrl.Result, err error) {
	patch := client.MergeFrom(widget.DeepCopy())
	defer func() { err = errors.Join(err, r.Status().Patch(ctx, widget, patch)) }()
	widget.Status.Ready = true
	return ctrl.Result{}, nil
}

type Stores struct {
	base
	failures map[string]error
}

func (r *Stores) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &batchv1.Job{}); err != nil {
		r.failures[widget.Name] = err
	}
	return ctrl.Result{}, nil
}

// GivesUp records the failure in a field on which later passes stop.
type GivesUp struct{ base }

func (r *GivesUp) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == api.Failed {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		widget.Status.Phase = api.Failed // want `forgottenerror/final: any error of Launch`
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

type Secondary struct{ base }

func (r *Secondary) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &batchv1.Job{}); err != nil {
		widget.Status.Message = err.Error()
		if saveErr := r.Status().Update(ctx, widget); saveErr != nil {
			ctrl.LoggerFrom(ctx).Error(saveErr, "saving the status")
		}
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

type Parses struct{ base }

func (r *Parses) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := strconv.Atoi(widget.Spec.Ref); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "reading the reference")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

type Prunes struct{ base }

func (r *Prunes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var old batchv1.JobList
	if err := r.List(ctx, &old); err != nil {
		return ctrl.Result{}, err
	}
	for i := range old.Items {
		if err := r.Delete(ctx, &old.Items[i]); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "pruning a job")
		}
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

type Blank struct{ base }

func (r *Blank) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_ = r.Status().Update(ctx, widget)
	return ctrl.Result{}, nil
}

type OnConflict struct{ base }

func (r *OnConflict) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error { return r.Status().Update(ctx, widget) })
}

type Hints struct {
	base
	reminders chan string
}

func (r *Hints) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.announce(ctx); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "announcing")
	}
	if err := r.Create(ctx, &batchv1.Job{}); err != nil {
		r.remind(widget.Name)
	}
	return ctrl.Result{}, nil
}

//reconcilelint:besteffort
func (r *Hints) announce(ctx context.Context) error { return r.Create(ctx, &corev1.ConfigMap{}) }

//reconcilelint:retries
func (r *Hints) remind(name string) { r.reminders <- name }
