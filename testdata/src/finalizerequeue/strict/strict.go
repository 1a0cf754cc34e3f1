package strict

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

// Asks is guarded by a live read, which the strict form does not accept.
type Asks struct {
	client.Client
	cloud *cloud.Client
}

func (r *Asks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	machine, err := r.cloud.Describe(ctx, widget.Status.ExternalID)
	if err != nil {
		return ctrl.Result{}, err
	}
	switch machine.State {
	case "running":
		if _, err := r.cloud.Terminate(ctx, machine.ID); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{RequeueAfter: time.Minute}, nil // want `Terminate`
	case "stopping":
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
