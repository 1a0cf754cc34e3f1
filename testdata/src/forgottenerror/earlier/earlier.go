// Package earlier holds passes that return an earlier error after a later call has failed.
package earlier

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

// Saves reports how its main work went, and shadows nothing.
type Saves struct{ base }

func (r *Saves) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Update(ctx, &corev1.Service{})
	widget.Status.Ready = err == nil
	if saveErr := r.Status().Update(ctx, widget); saveErr != nil { // want `forgottenerror/ownwrite: .*only logged`
		ctrl.LoggerFrom(ctx).Error(saveErr, "saving")
	}
	return ctrl.Result{}, err
}

type Tidies struct{ base }

func (r *Tidies) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	err := r.Update(ctx, &corev1.Service{})
	if err := r.Delete(ctx, &corev1.ConfigMap{}); err != nil { // want `forgottenerror/leftover`
		ctrl.LoggerFrom(ctx).Error(err, "tidying")
	}
	return ctrl.Result{}, err
}

// Mistakes returns an error that it has already found to be nil.
type Mistakes struct{ base }

func (r *Mistakes) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	err := r.Update(ctx, &corev1.Service{})
	if err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Update(ctx, &corev1.ConfigMap{}); err != nil { // want `forgottenerror/shadowed`
		ctrl.LoggerFrom(ctx).Error(err, "configuring")
	}
	return ctrl.Result{}, err
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&Saves{b}), wire(&Tidies{b}), wire(&Mistakes{b}))
}
