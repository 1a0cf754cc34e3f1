// Package variable has two fixes that together leave a variable unused, and a third.
package variable

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct{ client.Client }

func Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Service{}).Complete(&Reconciler{Client: mgr.GetClient()})
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var service corev1.Service
	if err := r.Get(ctx, req.NamespacedName, &service); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	pause := time.Minute
	if err := r.Create(ctx, &corev1.ConfigMap{}); err != nil {
		return ctrl.Result{RequeueAfter: pause}, err
	}
	if err := r.Create(ctx, &corev1.Secret{}); err != nil {
		return ctrl.Result{RequeueAfter: pause}, err
	}
	if err := r.Update(ctx, &service); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}
