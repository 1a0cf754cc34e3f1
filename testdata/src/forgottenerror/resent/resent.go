// Package resent drops the error of a write that a later one repeats.
package resent

import (
	"context"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// Announces saves the status early for the sake of a quick answer.
type Announces struct{ client.Client }

func (r *Announces) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.announce(ctx, widget)
	if err := r.Create(ctx, &api.Gadget{}); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Announces) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}

func (r *Announces) announce(ctx context.Context, widget *api.Widget) {
	widget.Status.Phase = api.Running
	if err := r.Status().Update(ctx, widget); err != nil {
		log.Print(err)
	}
}
