package strict

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Cloud interface {
	DeleteDisk(ctx context.Context, name string) error
}

type clients struct {
	client.Client
	cloud Cloud
}

type Comments struct{ clients }

func (r *Comments) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	// Best effort: a sweeper collects stray disks.
	if err := r.cloud.DeleteDisk(ctx, widget.Name); err != nil { // want `although the external call DeleteDisk failed`
		ctrl.LoggerFrom(ctx).Error(err, "deleting the disk")
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
