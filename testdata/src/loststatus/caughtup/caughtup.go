// Package caughtup saves a status through a copy, and then gives it to the original too.
package caughtup

import (
	"context"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// Mirrors needs the new status only in memory.
type Mirrors struct{ client.Client }

func (r *Mirrors) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	status := &api.Status{Phase: api.Done}
	next := widget.DeepCopy()
	next.Status = *status
	if err := r.Status().Patch(ctx, next, client.MergeFrom(widget)); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status = *status
	log.Print(widget.Status.Phase)
	return ctrl.Result{}, nil
}

func (r *Mirrors) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}
