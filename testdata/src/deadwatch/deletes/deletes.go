// Package deletes drops delete events.
package deletes

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

var noDeletes = predicate.Funcs{DeleteFunc: func(event.DeleteEvent) bool { return false }}

type Shared struct{ base }

func (r *Shared) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Service{}).
		WithEventFilter(noDeletes). // want `deadwatch/deletes: this drops every delete event of Services`
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Shared) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.keep(ctx, widget)
}

type Scoped struct{ base }

func (r *Scoped) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(noDeletes)).Owns(&corev1.Service{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Scoped) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.keep(ctx, widget)
}

type Polls struct{ base }

func (r *Polls) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Service{}, builder.WithPredicates(noDeletes)).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Polls) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{RequeueAfter: time.Minute}, r.keep(ctx, widget)
}

func (b *base) keep(ctx context.Context, widget *api.Widget) error {
	service := &corev1.Service{ObjectMeta: like(widget)}
	_, err := ctrl.CreateOrUpdate(ctx, b.Client, service, func() error { return ctrl.SetControllerReference(widget, service, b.Scheme()) })
	return err
}

// Mourns cleans up after a widget that it finds gone.
type Mourns struct{ base }

func (r *Mourns) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}, builder.WithPredicates(noDeletes)). // want `deadwatch/cleanup`
		Complete(r)
}

func (r *Mourns) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := r.Get(ctx, req.NamespacedName, &api.Widget{})
	if apierrors.IsNotFound(err) {
		_, err = r.cloud.Terminate(ctx, req.Name)
	} else if err == nil {
		_, err = r.cloud.Launch(ctx, req.Name)
	}
	return ctrl.Result{}, err
}

func like(widget *api.Widget) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}
}
