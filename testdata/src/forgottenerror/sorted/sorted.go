// Package sorted holds branches that stop for a transient failure, and go on for other errors.
package sorted

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type InOneTest struct{ client.Client }

func (r *InOneTest) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *InOneTest) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &corev1.Secret{}); err != nil && !apierrors.IsAlreadyExists(err) { // want `forgottenerror/stops`
		ctrl.LoggerFrom(ctx).Error(err, "creating")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Update(ctx, &corev1.Service{})
}

type InTwoTests struct{ client.Client }

func (r *InTwoTests) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *InTwoTests) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Delete(ctx, &corev1.Secret{}); err != nil { // want `forgottenerror/stops`
		if !apierrors.IsNotFound(err) {
			ctrl.LoggerFrom(ctx).Error(err, "deleting")
			return ctrl.Result{}, nil
		}
	}
	return ctrl.Result{}, r.Update(ctx, &corev1.Service{})
}
