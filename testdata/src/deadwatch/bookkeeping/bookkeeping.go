// Package bookkeeping reads a status that only the same pass writes.
package bookkeeping

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

// Syncs notes in each Gadget that it has dealt with it.
type Syncs struct{ client.Client }

func (r *Syncs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var gadgets api.GadgetList
	if err := r.List(ctx, &gadgets, client.InNamespace(widget.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	for i := range gadgets.Items {
		gadget := &gadgets.Items[i]
		if gadget.Status.Phase == api.Done {
			continue
		}
		gadget.Status.Phase = api.Done
		if err := r.Status().Update(ctx, gadget); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func (r *Syncs) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).
		Owns(&api.Gadget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}
