// Package operatorpkg has a singleton, which runs again only if it asks to.
package operatorpkg

import (
	"context"
	"time"

	"github.com/awslabs/operatorpkg/reconciler"
	"github.com/awslabs/operatorpkg/singleton"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Sweeper struct{ client.Client }

// wired: sweeper Sweeper.Reconcile -: source
func (s *Sweeper) Register(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Named("sweeper").WatchesRawSource(singleton.Source()).Complete(singleton.AsReconciler(s))
}

func (s *Sweeper) Reconcile(ctx context.Context) (reconciler.Result, error) {
	if err := s.DeleteAllOf(ctx, &corev1.Pod{}); err != nil {
		return reconciler.Result{Requeue: true}, nil
	}
	if err := s.DeleteAllOf(ctx, &corev1.Secret{}); err != nil { // want `DeleteAllOf`
		return reconciler.Result{}, nil
	}
	if err := s.DeleteAllOf(ctx, &corev1.Service{}); err != nil {
		return reconciler.Result{RequeueAfter: time.Second}, err // want `the delay is ignored`
	}
	return reconciler.Result{RequeueAfter: time.Minute}, nil
}
