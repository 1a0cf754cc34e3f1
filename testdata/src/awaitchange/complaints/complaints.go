// Package complaints has nothing to do for an object that is there but to find fault with it.
package complaints

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (r *base) check(ctx context.Context, widget *api.Widget) error {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &gadget); err != nil {
		return client.IgnoreNotFound(err)
	}
	if gadget.Spec.Image != widget.Spec.Image {
		return errors.New("the images differ")
	}
	return nil
}

type Complains struct{ base }

func (r *Complains) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Complains) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.check(ctx, widget); err != nil {
		widget.Status.Message = err.Error()
		return ctrl.Result{}, errors.Join(err, r.Status().Update(ctx, widget))
	}
	return ctrl.Result{}, nil
}
