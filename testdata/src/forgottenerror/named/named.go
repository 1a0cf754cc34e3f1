// Package named holds Results that have names, and delays with a value for "none".
package named

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

var finished ctrl.Result

type NamesResult struct{ client.Client }

func (r *NamesResult) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *NamesResult) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, &corev1.Service{}); err != nil { // want `forgottenerror/stops`
		ctrl.LoggerFrom(ctx).Error(err, "updating")
	}
	return finished, nil
}

const never time.Duration = -1

func resultOf(delay time.Duration) ctrl.Result {
	if delay == never {
		return finished
	}
	return ctrl.Result{RequeueAfter: delay}
}

type Spreads struct{ client.Client }

func (r *Spreads) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Spreads) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, &corev1.Service{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "updating")
		if delay := widget.Spec.TTL.Duration; delay > 0 {
			return resultOf(delay), nil
		}
		return resultOf(time.Second), nil
	}
	return resultOf(never), nil
}
