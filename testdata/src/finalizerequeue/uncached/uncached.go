// Package uncached reads its marker from the API server, so that it is never stale.
package uncached

import (
	"context"

	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type Reconciler struct {
	client.Client
	reader client.Reader
	cloud  *cloud.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.reader.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase == api.Done {
		controllerutil.RemoveFinalizer(widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = api.Done
	return ctrl.Result{Requeue: true}, r.Status().Update(ctx, widget)
}

func Start(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&Reconciler{Client: mgr.GetClient(), reader: mgr.GetAPIReader()})
}
