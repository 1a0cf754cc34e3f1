// Package overdue sorts objects by their age.
package overdue

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
}

func isExpiring(secret *corev1.Secret) bool {
	expiry, err := time.Parse(time.RFC3339, secret.Annotations["expiry"])
	if err != nil {
		return false
	}
	if time.Until(expiry) < time.Hour { // want `awaitchange/deadline`
		return true
	}
	return false
}

type Renews struct{ base }

func (r *Renews) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Renews) Reconcile(ctx context.Context, secret *corev1.Secret) (ctrl.Result, error) {
	if isExpiring(secret) {
		return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
	}
	return ctrl.Result{}, r.Update(ctx, &corev1.Node{})
}

// Logs only mentions the age.
type Logs struct{ base }

func (r *Logs) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Logs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if time.Since(widget.CreationTimestamp.Time) > time.Hour {
		ctrl.LoggerFrom(ctx).Info("this one is old")
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}
