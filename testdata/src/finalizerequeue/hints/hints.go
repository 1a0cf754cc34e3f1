package hints

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
	"example.com/fixtures/src/finalizerequeue/hints/ledger"
)

type Reconciler struct {
	client.Client
	ledger ledger.Ledger
	cloud  *cloud.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	switch widget.Spec.Ref {
	case "external":
		if err := r.ledger.Settle(widget.Name); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{Requeue: true}, nil // want `Settle`
	case "idempotent method":
		if err := r.ledger.DeleteAccount(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{Requeue: true}, nil
	case "idempotent function":
		if err := ledger.Stop(ctx, r.cloud, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{Requeue: true}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
