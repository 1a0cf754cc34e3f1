// Package presence only asks whether an object that a user names is there.
package presence

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Reports struct{ client.Client }

func (r *Reports) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Reports) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &corev1.Secret{}) // want `unwatchedchild/input: the Widget reads Secrets`
	if client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = err == nil
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type AsksHelper struct{ client.Client }

func (r *AsksHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AsksHelper) hasGadget(ctx context.Context, name string) (bool, error) {
	err := r.Get(ctx, client.ObjectKey{Name: name}, &api.Gadget{}) // want `unwatchedchild/input: the Widget reads Gadgets`
	if apierrors.IsNotFound(err) {
		return false, nil
	}
	return err == nil, err
}

func (r *AsksHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	isThere, err := r.hasGadget(ctx, widget.Spec.Ref)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = isThere
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Insists comes back until the Secret is there.
type Insists struct{ client.Client }

func (r *Insists) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Insists) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
