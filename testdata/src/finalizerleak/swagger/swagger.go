// Package swagger makes things through a client of the shape that go-swagger generates.
package swagger

import (
	"context"
	"net/http"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type PoolsAddressesCreateParams struct {
	Name       string
	Context    context.Context
	HTTPClient *http.Client
}

type PoolsAddressesListParams PoolsAddressesCreateParams

type PoolsAddressesDeleteParams PoolsAddressesCreateParams

type pools interface {
	PoolsAddressesList(params *PoolsAddressesListParams) ([]string, error)
	PoolsAddressesCreate(params *PoolsAddressesCreateParams) (string, error)
	PoolsAddressesDelete(params *PoolsAddressesDeleteParams) (string, error)
}

type base struct {
	client.Client
	pools pools
}

type Late struct{ base }

func (r *Late) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Late) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !widget.DeletionTimestamp.IsZero() {
		_, err := r.pools.PoolsAddressesDelete(&PoolsAddressesDeleteParams{Name: widget.Name})
		if err != nil {
			return ctrl.Result{}, err
		}
		controllerutil.RemoveFinalizer(widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	_, err := r.pools.PoolsAddressesList(&PoolsAddressesListParams{})
	if err != nil {
		return ctrl.Result{}, err
	}
	_, err = r.pools.PoolsAddressesCreate(&PoolsAddressesCreateParams{Name: widget.Name}) // want `PoolsAddressesCreate changes an external system before the finalizer is stored`
	if err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.AddFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
