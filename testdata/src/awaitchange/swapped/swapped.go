// Package swapped waits after it has taken a finalizer off a live object.
package swapped

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

// Renames has not let its object go by swapping one finalizer for another.
type Renames struct {
	client.Client
	cloud *cloud.Client
}

func (r *Renames) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Renames) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if controllerutil.RemoveFinalizer(widget, "old") {
		controllerutil.AddFinalizer(widget, "example.com/new")
	}
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{}, nil // want `awaitchange/object: waits on the Gadget's Status.Ready`
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas)
}
