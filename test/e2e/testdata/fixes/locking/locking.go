// Package locking has a finding whose fix would return with the lock held.
package locking

import (
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct {
	client.Client
	guard sync.Mutex
}

func Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Service{}).Complete(&Reconciler{Client: mgr.GetClient()})
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var service corev1.Service
	if err := r.Get(ctx, req.NamespacedName, &service); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.guard.Lock()
	if err := r.save(ctx, &service); err != nil {
		return ctrl.Result{}, err
	}
	r.guard.Unlock()
	return ctrl.Result{}, nil
}

func (r *Reconciler) save(ctx context.Context, service *corev1.Service) error {
	if err := r.Update(ctx, service); err != nil {
		return nil
	}
	return nil
}
