// Package jittered ends each pass with a delay that has jitter.
package jittered

import (
	"context"
	"math/rand/v2"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (r *base) owned(widget *api.Widget, child client.Object) controllerutil.MutateFn {
	return func() error { return ctrl.SetControllerReference(widget, child, r.Scheme()) }
}

func spread(delay time.Duration, share float64) time.Duration {
	return delay + time.Duration(rand.Float64()*share*float64(delay))
}

type Hourly struct{ base }

func (r *Hourly) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Hourly) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	service := &corev1.Service{}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, service, r.owned(widget, service)); err != nil { // want `unwatchedchild/slow: .*1h`
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: spread(time.Hour, 0.1)}, nil
}

type Daily struct{ base }

func (r *Daily) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Daily) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	service := &corev1.Service{}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, service, r.owned(widget, service)); err != nil { // want `unwatchedchild/slow: .*24h`
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: wait.Jitter(24*time.Hour, 0.1)}, nil
}

// Often comes back soon enough.
type Often struct{ base }

func (r *Often) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Often) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	service := &corev1.Service{}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, service, r.owned(widget, service)); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: spread(time.Minute, 0.1)}, nil
}
