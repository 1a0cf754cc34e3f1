// Package slight drops statuses that say nothing, or that nobody is left to read.
package slight

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Departs struct{ client.Client }

func (r *Departs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !widget.DeletionTimestamp.IsZero() {
		widget.Status.Phase = api.Done
		controllerutil.RemoveFinalizer(widget, api.Finalizer)
		if err := r.Update(ctx, widget); err != nil { // want `loststatus/departing`
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Strips struct{ client.Client }

func (r *Strips) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status = api.Status{}
	ctrl.LoggerFrom(ctx).Info("seen", "name", widget.Name)
	return ctrl.Result{}, nil
}

type Blank struct{ client.Client }

func (r *Blank) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	gadget := &api.Gadget{Status: api.Status{Ready: false}}
	gadget.Status.Conditions = []metav1.Condition{}
	return ctrl.Result{}, r.Create(ctx, gadget)
}

// Matches creates only those that it has not given a status.
type Matches struct{ client.Client }

func (r *Matches) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	wanted := map[string]*api.Gadget{req.Name: {}}
	var existing api.GadgetList
	if err := r.List(ctx, &existing); err != nil {
		return ctrl.Result{}, err
	}
	for _, found := range existing.Items {
		if gadget, ok := wanted[found.Name]; ok {
			gadget.Status.ExternalID = found.Status.ExternalID
			delete(wanted, found.Name)
		}
	}
	for _, gadget := range wanted {
		if err := r.Create(ctx, gadget); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}
