// Package copies sends one change of the status with a plain write, and saves another through a copy.
package copies

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (r *base) markReady(ctx context.Context, widget *api.Widget) error {
	updated := widget.DeepCopy()
	updated.Status.Ready = true
	return r.Status().Update(ctx, updated)
}

type Siblings struct{ base }

func (r *Siblings) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	updated := widget.DeepCopy()
	updated.Status.ExternalID = widget.Spec.Ref
	if err := r.Update(ctx, updated); err != nil { // want `loststatus/plain`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.markReady(ctx, widget)
}

type CopiedBefore struct{ base }

func (r *CopiedBefore) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.markReady(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.ExternalID = widget.Spec.Ref
	return ctrl.Result{}, r.Update(ctx, widget) // want `loststatus/plain`
}

// CopiedAfter has the change in the copy too.
type CopiedAfter struct{ base }

func (r *CopiedAfter) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.ExternalID = widget.Spec.Ref
	kept := widget.DeepCopy()
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	kept.ResourceVersion = widget.ResourceVersion
	return ctrl.Result{}, r.Status().Update(ctx, kept)
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&Siblings{b}), wire(&CopiedBefore{b}), wire(&CopiedAfter{b}))
}
