// Package launched notes the id of a new machine, and leaves the look at it to the next pass.
package launched

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func (b *base) poll(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := b.cloud.Describe(ctx, widget.Status.ExternalID)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = machine.State == "running"
	return ctrl.Result{RequeueAfter: time.Minute}, b.Status().Update(ctx, widget)
}

type Stops struct{ base }

func (r *Stops) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ExternalID == "" {
		machine, err := r.cloud.Launch(ctx, widget.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.ExternalID = machine.ID
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `filteredwakeup/step`
	}
	return r.poll(ctx, widget)
}

type StopsInHelper struct{ base }

func (r *StopsInHelper) launch(ctx context.Context, widget *api.Widget) error {
	machine, err := r.cloud.Launch(ctx, widget.Name)
	if err != nil {
		return err
	}
	widget.Status.ExternalID = machine.ID
	return r.Status().Update(ctx, widget)
}

func (r *StopsInHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ExternalID != "" {
		return r.poll(ctx, widget)
	}
	return ctrl.Result{}, r.launch(ctx, widget) // want `filteredwakeup/step`
}

type GoesOn struct{ base }

func (r *GoesOn) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ExternalID == "" {
		machine, err := r.cloud.Launch(ctx, widget.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.ExternalID = machine.ID
	}
	return r.poll(ctx, widget)
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&Stops{b}), wire(&StopsInHelper{b}), wire(&GoesOn{b}))
}
