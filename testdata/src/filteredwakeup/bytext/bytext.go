// Package bytext tells a conflict by the server's words.
package bytext

import (
	"context"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Drops struct{ client.Client }

func (r *Drops) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Drops) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = true
	if err := r.Status().Update(ctx, widget); err != nil {
		if strings.Contains(err.Error(), "the object has been modified") {
			return ctrl.Result{}, nil // want `conflict`
		}
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

type Requeues struct{ client.Client }

func (r *Requeues) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Requeues) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = true
	if err := r.Status().Update(ctx, widget); err != nil {
		if strings.Contains(err.Error(), "please apply your changes to the latest version") {
			return ctrl.Result{RequeueAfter: time.Second}, nil
		}
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}
