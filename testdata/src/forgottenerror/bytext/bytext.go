// Package bytext tells by an error's text that it is throttled.
package bytext

import (
	"context"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Drops struct{ client.Client }

func (r *Drops) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Drops) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Create(ctx, &corev1.ConfigMap{}) // want `Create of the ConfigMap`
	if err != nil && strings.Contains(err.Error(), "429 Too Many Requests") {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

type Requeues struct{ client.Client }

func (r *Requeues) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Requeues) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Create(ctx, &corev1.ConfigMap{})
	if err != nil && strings.Contains(err.Error(), "429 Too Many Requests") {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, err
}
