package release

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

// Staged fails in one stage and lets go in another, which only its survey enters.
type Staged struct{ clients }

func (r *Staged) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	survey(widget)
	if widget.Status.Phase == api.Running {
		if err := r.cloud.DeleteAlarm(ctx, widget.Name); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "cleaning up")
		}
		widget.Status.Phase = api.Pending
	}
	if widget.Status.Phase == api.Done {
		controllerutil.RemoveFinalizer(widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Update(ctx, widget)
}

func survey(widget *api.Widget) {
	if widget.Status.ExternalID == "" {
		widget.Status.Phase = api.Done
	}
}

// StagedApart has a helper for each stage.
type StagedApart struct{ clients }

func (r *StagedApart) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.advance(ctx, widget)
	if widget.Status.Phase != api.Done {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func (r *StagedApart) advance(ctx context.Context, widget *api.Widget) {
	switch widget.Status.Phase {
	case api.Failed:
		if err := r.cloud.DeleteDisk(ctx, widget.Name); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "cleaning up")
		}
	case api.Pending:
		widget.Status.Phase = api.Done
	}
}

// MovesOn enters the last stage in spite of the failure.
type MovesOn struct{ clients }

func (r *MovesOn) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase == api.Running {
		if err := r.cloud.DeleteDisk(ctx, widget.Name); err != nil { // want `finalizerleak/external`
			ctrl.LoggerFrom(ctx).Error(err, "cleaning up")
		}
		widget.Status.Phase = api.Done
	}
	if widget.Status.Phase != api.Done {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
