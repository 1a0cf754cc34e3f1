// Package firstvalue drops an error in the pass that fills in an id. The pass that follows skips the call.
package firstvalue

import (
	"context"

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

type Skipped struct{ base }

func (r *Skipped) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Skipped) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ExternalID != "" {
		return ctrl.Result{}, nil
	}
	machine, err := r.cloud.Launch(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if err := r.cloud.Resize(ctx, machine.ID, 2); err != nil { // want `forgottenerror/continues`
		ctrl.LoggerFrom(ctx).Error(err, "resizing")
	}
	widget.Status.ExternalID = machine.ID
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
