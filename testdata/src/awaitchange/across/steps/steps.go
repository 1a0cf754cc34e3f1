// Package steps reads for a controller in another package.
package steps

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

func IsReady(ctx context.Context, reader client.Reader, key client.ObjectKey) (bool, error) {
	var gadget api.Gadget
	if err := reader.Get(ctx, key, &gadget); err != nil {
		return false, fmt.Errorf("reading the gadget: %w", err)
	}
	return gadget.Status.Phase == api.Running, nil
}

// Unwired is wired by its importer, so the finding can only be made there.
type Unwired struct{ client.Client }

func (r *Unwired) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	ready, err := IsReady(ctx, r, req.NamespacedName)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}
