package release

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// Sifts saves the finalizers whose cleanup has failed.
type Sifts struct{ clients }

func (r *Sifts) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var left []string
	for _, finalizer := range widget.Finalizers {
		switch finalizer {
		case "example.com/disk":
			if err := r.cloud.DeleteDisk(ctx, widget.Name); err != nil {
				left = append(left, finalizer)
			}
		case "example.com/alarm":
			if err := r.cloud.DeleteAlarm(ctx, widget.Name); err != nil {
				left = append(left, finalizer)
			}
		}
	}
	widget.Finalizers = left
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Delegates has a helper work out which finalizers are left.
type Delegates struct{ clients }

func (r *Delegates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	widget.SetFinalizers(r.unfinished(ctx, widget))
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

func (r *Delegates) unfinished(ctx context.Context, widget *api.Widget) (left []string) {
	for _, finalizer := range widget.Finalizers {
		if err := r.cloud.DeleteDisk(ctx, finalizer); err != nil {
			left = append(left, finalizer)
			continue
		}
		ctrl.LoggerFrom(ctx).Info("deleted a disk")
	}
	return left
}

// Spills saves only the finalizers of others, whatever becomes of its cleanup.
type Spills struct{ clients }

func (r *Spills) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var left []string
	for _, finalizer := range widget.Finalizers {
		switch finalizer {
		case "example.com/alarm":
			if err := r.cloud.DeleteAlarm(ctx, widget.Name); err != nil { // want `the finalizer is removed although`
				ctrl.LoggerFrom(ctx).Error(err, "deleting the alarm")
			}
		default:
			left = append(left, finalizer)
		}
	}
	widget.Finalizers = left
	return ctrl.Result{}, r.Update(ctx, widget)
}
