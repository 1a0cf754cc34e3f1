// Package aftercreate holds statuses that a new object gets once it is created.
package aftercreate

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func Announce(ctx context.Context, c client.Client, image string) error {
	gadget := &api.Gadget{Spec: api.Spec{Image: image}}
	if err := c.Create(ctx, gadget); err != nil {
		return err
	}
	created := gadget.DeepCopy()
	gadget.Status = api.Status{Phase: api.Pending}
	return c.Patch(ctx, gadget, client.MergeFrom(created)) // want `loststatus/plain`
}

type Updates struct{ client.Client }

func (r *Updates) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Updates) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	gadget := api.Gadget{Spec: widget.Spec}
	if err := r.Create(ctx, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	gadget.Status.Message = widget.Name
	return ctrl.Result{}, r.Update(ctx, &gadget) // want `loststatus/plain`
}

type Saves struct{ client.Client }

func (r *Saves) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Saves) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	gadget := api.Gadget{Spec: widget.Spec}
	if err := r.Create(ctx, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	gadget.Status.Message = widget.Name
	return ctrl.Result{}, r.Status().Update(ctx, &gadget)
}
