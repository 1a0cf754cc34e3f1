// Package admission stops for something that only its own process knows.
package admission

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/flowcontrol"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
	isWarm  atomic.Bool
	lock    sync.Mutex
	limiter flowcontrol.RateLimiter
}

func (r *base) publish(ctx context.Context) error { return r.Create(ctx, new(corev1.ConfigMap)) }

type Locked struct{ base }

func (r *Locked) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Locked) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !r.lock.TryLock() {
		return ctrl.Result{}, nil // want `awaitchange/process: waits while TryLock answers false`
	}
	defer r.lock.Unlock()
	return ctrl.Result{}, r.publish(ctx)
}

func (r *base) canServe() bool { return r.isWarm.Load() }

type Cold struct{ base }

func (r *Cold) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Cold) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !r.canServe() {
		return ctrl.Result{}, nil // want `awaitchange/process`
	}
	return ctrl.Result{}, r.publish(ctx)
}

type Limited struct{ base }

func (r *Limited) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Limited) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !r.limiter.TryAccept() {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, r.publish(ctx)
}

// Once stops at a flag that is set, which may well be for good.
type Once struct{ base }

func (r *Once) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Once) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if r.isWarm.Load() {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.publish(ctx)
}
