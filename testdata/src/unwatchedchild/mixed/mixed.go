// Package mixed starts Jobs beside a workload that keeps running.
package mixed

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (r *base) keep(ctx context.Context, widget *api.Widget, child client.Object) error {
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, child, func() error { // want `unwatchedchild/unwatched: .* Secrets`
		return ctrl.SetControllerReference(widget, child, r.Scheme())
	})
	return err
}

// Migrates has a Deployment that needs the Secret between the runs too.
type Migrates struct{ base }

func (r *Migrates) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{}).Owns(&appsv1.Deployment{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r)) // want `unwatchedchild/orphan: .* the Jobs`
}

func (r *Migrates) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.keep(ctx, widget, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Create(ctx, &batchv1.Job{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.keep(ctx, widget, &appsv1.Deployment{})
}
