// Package keptresult ends its passes with a timer that is set elsewhere than at the last return.
package keptresult

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func keep(ctx context.Context, c client.Client, widget *api.Widget, child client.Object) error {
	child.SetName(widget.Name)
	_, err := controllerutil.CreateOrUpdate(ctx, c, child, func() error { // want `unwatchedchild/slow: .*Services.* 1h0m0s` `unwatchedchild/slow: .*Secrets.* 20m0s`
		return controllerutil.SetControllerReference(widget, child, c.Scheme())
	})
	return err
}

type Beforehand struct{ client.Client }

func (r *Beforehand) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Beforehand) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	later := ctrl.Result{RequeueAfter: time.Hour}
	if err := keep(ctx, r.Client, widget, &corev1.Service{}); err != nil {
		return ctrl.Result{}, err
	}
	return later, nil
}

type Afterwards struct{ client.Client }

func (r *Afterwards) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Afterwards) Reconcile(ctx context.Context, widget *api.Widget) (result ctrl.Result, err error) {
	defer func() {
		if err == nil && result.RequeueAfter == 0 {
			result.RequeueAfter = 20 * time.Minute
		}
	}()
	if err := keep(ctx, r.Client, widget, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

type Soon struct{ client.Client }

func (r *Soon) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Soon) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	next := ctrl.Result{RequeueAfter: time.Minute}
	if err := keep(ctx, r.Client, widget, &corev1.ConfigMap{}); err != nil {
		return ctrl.Result{}, err
	}
	if !widget.Status.Ready {
		next.RequeueAfter = 10 * time.Second
	}
	if widget.Spec.Paused {
		fmt.Println("paused")
	}
	return next, nil
}
