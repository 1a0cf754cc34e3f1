// Package otherqueue wakes another controller after its cleanup.
package otherqueue

import (
	"context"
	"time"

	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

// Tells adds a key to a queue that is not its own.
type Tells struct {
	client.Client
	Cloud *cloud.Client
	Pools workqueue.TypedDelayingInterface[string]
}

func (r *Tells) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if _, err := r.Cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	r.Pools.AddAfter(widget.Spec.Ref, time.Second)
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func (r *Tells) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}
