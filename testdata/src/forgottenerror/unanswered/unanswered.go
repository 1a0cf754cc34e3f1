// Package unanswered stops when a helper says that another system has not answered.
package unanswered

import (
	"context"
	"net"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func resolves(host string) bool {
	_, err := net.LookupHost(host) // want `forgottenerror/`
	return err == nil
}

type Stops struct{ base }

func (r *Stops) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Stops) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !resolves(widget.Spec.Ref) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, new(corev1.ConfigMap))
}

func resolvesYet(host string) bool {
	_, err := net.LookupHost(host)
	return err == nil
}

type Polls struct{ base }

func (r *Polls) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Polls) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !resolvesYet(widget.Spec.Ref) {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, r.Create(ctx, new(corev1.ConfigMap))
}

// Chooses goes on either way.
type Chooses struct{ base }

func (r *Chooses) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Chooses) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	settings := new(corev1.ConfigMap)
	if resolvesYet(widget.Spec.Ref) {
		settings.Name = widget.Spec.Ref
	}
	return ctrl.Result{}, r.Create(ctx, settings)
}
