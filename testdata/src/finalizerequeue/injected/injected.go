// Package injected has a cleanup behind a factory that only main knows.
package injected

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Store interface{ Empty(name string) error }

type Factory interface{ Open() Store }

type Reconciler struct {
	client.Client
	Stores Factory
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Stores.Open().Empty(widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}
