// Package generated calls a generated client that lies in its own module.
package generated

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/forgottenerror/generated/zones"
)

type base struct {
	client.Client
	dns *zones.Service
}

// Creates drops the failure of a request with a body.
type Creates struct{ base }

func (r *Creates) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Creates) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, _, err := r.dns.CreateZone(ctx).Zone(zones.Zone{Name: widget.Name}).Execute(); err != nil { // want `CreateZone`
		ctrl.Log.Error(err, "no zone")
		return ctrl.Result{}, nil
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Retrieves drops that of a read whose verb comes last.
type Retrieves struct{ base }

func (r *Retrieves) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Retrieves) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	zone, _, err := r.dns.ZonesRetrieve(ctx, widget.Name).Execute() // want `ZonesRetrieve`
	if err != nil {
		ctrl.Log.Error(err, "no zone")
		return ctrl.Result{}, nil
	}
	widget.Status.ExternalID = zone.Name
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
