package fix

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type Logs struct{ client.Client }

func (r *Logs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Status().Update(ctx, widget); err != nil { // want `the Update of the Widget.s status`
		ctrl.LoggerFrom(ctx).Error(err, "saving the status")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

type InHelper struct{ client.Client }

func (r *InHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.save(ctx, widget)
}

func (r *InHelper) save(ctx context.Context, widget *api.Widget) error {
	saveErr := r.Update(ctx, widget) // want `is dropped`
	if saveErr != nil {
		return nil
	}
	return nil
}

// Missing gets no fix: it would retry a Gadget that does not exist.
type Missing struct{ client.Client }

func (r *Missing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, &api.Gadget{}); err != nil { // want `is dropped`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Update(ctx, widget)
}

// CarriesOn gets no fix: its failure has no return of its own.
type CarriesOn struct{ client.Client }

func (r *CarriesOn) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Status().Update(ctx, widget); err != nil { // want `the Update of the Widget.s status`
		ctrl.LoggerFrom(ctx).Error(err, "saving the status")
	}
	return ctrl.Result{}, nil
}

// Picks gets no finding: it drops some failures by choice and returns the others.
type Picks struct{ client.Client }

func (r *Picks) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := r.Update(ctx, widget)
	if err != nil && widget.Spec.Paused {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}
