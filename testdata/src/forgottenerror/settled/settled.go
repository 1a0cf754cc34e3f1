// Package settled holds failures that are dealt with in roundabout ways, beside the same code without the remedy.
package settled

import (
	"context"
	"errors"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func Setup(mgr ctrl.Manager) error {
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
	}
	return errors.Join(wire(&Verdicts{Client: mgr.GetClient()}), wire(&Drafts{Client: mgr.GetClient()}), wire(&Rewrites{Client: mgr.GetClient()}), wire(&Probes{Client: mgr.GetClient()}), wire(&Counts{Client: mgr.GetClient()}), wire(&Leaves{Client: mgr.GetClient()}), wire(&Selects{Client: mgr.GetClient()}))
}

type verdict interface{ result() ctrl.Result }

type note string

func (note) result() ctrl.Result { return ctrl.Result{} }

type again struct{}

func (again) result() ctrl.Result { return ctrl.Result{Requeue: true} }

func conclude(verdicts ...verdict) ctrl.Result {
	for _, v := range verdicts {
		if result := v.result(); !result.IsZero() {
			return result
		}
	}
	return ctrl.Result{}
}

// Verdicts asks for its retry through one of a list of values.
type Verdicts struct{ client.Client }

func (r *Verdicts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &batchv1.Job{}); err != nil {
		return conclude(note("no job"), again{}), nil
	}
	return ctrl.Result{}, nil
}

// Drafts records the failure in a copy of the status. Only one of its two phases stops later passes.
type Drafts struct{ client.Client }

func (r *Drafts) Reconcile(ctx context.Context, widget *api.Widget) (_ ctrl.Result, err error) {
	draft := widget.Status
	defer func() {
		widget.Status = draft
		err = r.Status().Update(ctx, widget)
	}()
	if widget.Status.Phase == api.Done {
		return ctrl.Result{}, nil
	}
	if err := r.Create(ctx, &batchv1.Job{}); err != nil {
		draft.Phase = api.Done
		return ctrl.Result{}, nil
	}
	if err := r.Create(ctx, &corev1.Service{}); err != nil { // want `Create of the Service`
		draft.Phase = api.Pending
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// Rewrites sends the whole status twice, so only the second failure loses anything.
type Rewrites struct{ client.Client }

func (r *Rewrites) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Message = "built"
	if err := r.Status().Update(ctx, widget); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "saving the message")
	}
	widget.Status.Ready = true
	if err := r.Status().Update(ctx, widget); err != nil { // want `Update of the Widget's status`
		ctrl.LoggerFrom(ctx).Error(err, "saving readiness")
	}
	return ctrl.Result{}, nil
}

// Probes only wants to know that the Secret is not missing.
type Probes struct{ client.Client }

func (r *Probes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.secret(ctx, widget); apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

func (r *Probes) secret(ctx context.Context, widget *api.Widget) (*corev1.Secret, error) {
	secret := new(corev1.Secret)
	return secret, r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, secret)
}

// Counts fails after its loop if any write in it did. Its other locals crowd the loop's states.
type Counts struct{ client.Client }

func (r *Counts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	failures, image, ref := 0, "", ""
	for name, value := range widget.Labels {
		if name == "image" {
			image = "set"
		}
		if value == "ref" {
			ref = "set"
		}
		if err := r.Create(ctx, &batchv1.Job{}); err != nil {
			failures++
		}
	}
	if failures > 0 {
		return ctrl.Result{}, errors.New("some jobs are missing")
	}
	if image != "" && ref != "" {
		widget.Status.Ready = true
	}
	return ctrl.Result{}, nil
}

// Selects gives its reasons in comments and log text, which prove nothing.
type Selects struct{ client.Client }

func (r *Selects) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	select {
	case <-ctx.Done():
	default:
		// The report is best effort.
		if err := r.Create(ctx, &corev1.ConfigMap{}); err != nil { // want `forgottenerror/stops`
			return ctrl.Result{}, nil
		}

		// If this fails, continue building the rest.
		if err := r.Create(ctx, &corev1.Service{}); err != nil { // want `forgottenerror/uncreated`
			ctrl.LoggerFrom(ctx).Error(err, "non-fatal: creating the service")
		}

		// A job that is refused leaves the widget in a terminal state.
		if err := r.Create(ctx, &batchv1.Job{}); err != nil { // want `forgottenerror/stops`
			return ctrl.Result{}, nil
		}
	}
	return ctrl.Result{}, nil
}

// Leaves fails to save the status of a widget that it then lets go.
type Leaves struct{ client.Client }

func (r *Leaves) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	widget.Status.Ready = false
	if err := r.Status().Update(ctx, widget); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "saving the status")
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
