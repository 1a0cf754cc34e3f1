// Package siblings waits for another object of the reconciled kind.
package siblings

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func predecessorOf(widget *api.Widget) client.ObjectKey {
	return client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}
}

type Missing struct{ client.Client }

func (r *Missing) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Missing) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, predecessorOf(widget), new(api.Widget)); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil // want `while the Widget is missing, but the watch on Widgets enqueues their own names`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

type Unready struct{ client.Client }

func (r *Unready) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unready) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var predecessor api.Widget
	if err := r.Get(ctx, predecessorOf(widget), &predecessor); err != nil {
		return ctrl.Result{}, err
	}
	if !predecessor.Status.Ready {
		return ctrl.Result{}, nil // want `on the Widget's Status.Ready, but the watch on Widgets enqueues their own names`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

// Mapped tells the successors.
type Mapped struct{ client.Client }

func (r *Mapped) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&api.Widget{}, handler.EnqueueRequestsFromMapFunc(r.successors)).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Mapped) successors(ctx context.Context, predecessor client.Object) (requests []ctrl.Request) {
	var widgets api.WidgetList
	_ = r.List(ctx, &widgets, client.MatchingFields{"spec.ref": predecessor.GetName()})
	for i := range widgets.Items {
		requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&widgets.Items[i])})
	}
	return requests
}

func (r *Mapped) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var predecessor api.Widget
	if err := r.Get(ctx, predecessorOf(widget), &predecessor); err != nil || !predecessor.Status.Ready {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}
