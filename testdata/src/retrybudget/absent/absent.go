// Package absent meets the deletion of its own object.
package absent

import (
	"context"
	"fmt"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type Returns struct{ client.Client }

func (r *Returns) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Returns) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Get(ctx, request.NamespacedName, &api.Widget{}) // want `retrybudget/gone: NotFound from this Get is returned`
}

type Flattens struct{ client.Client }

func (r *Flattens) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Flattens) load(ctx context.Context, key client.ObjectKey) error {
	if err := r.Get(ctx, key, &api.Widget{}); err != nil { // want `retrybudget/gone`
		return fmt.Errorf("loading: %v", err)
	}
	return nil
}

func (r *Flattens) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, client.IgnoreNotFound(r.load(ctx, request.NamespacedName))
}

type Ignores struct{ client.Client }

func (r *Ignores) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Ignores) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, client.IgnoreNotFound(r.Get(ctx, request.NamespacedName, &api.Widget{}))
}
