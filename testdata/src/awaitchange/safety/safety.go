// Package safety shows which fixes are safe, unsafe or not offered.
package safety

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// ReadsFirst would poll until its Widget is gone.
type ReadsFirst struct{ client.Client }

func (r *ReadsFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Name: "shared"}, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{}, nil // want `fix: unsafe`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

func (r *ReadsFirst) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}

// WaitsFirst would poll on after that.
type WaitsFirst struct{ client.Client }

func (r *WaitsFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Name: "shared"}, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{}, nil // want `fix: none`
	}
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

func (r *WaitsFirst) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}
