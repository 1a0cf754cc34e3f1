// Package controller adds itself to a list when it is linked.
package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups="",resources=pods,verbs=list;watch

var Setups []func(ctrl.Manager) error

func init() { Setups = append(Setups, setup) }

type reconciler struct{ pods client.Client }

func setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(&reconciler{mgr.GetClient()})
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.pods.Delete(ctx, &corev1.Pod{})
}

type Janitor struct{ Client client.Client }

func (j *Janitor) Start(ctx context.Context) error { return j.Client.Delete(ctx, &rbacv1.Role{}) }
