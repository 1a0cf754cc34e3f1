// Package rounds makes one object of a series in each pass.
package rounds

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func serviceOf(widget *api.Widget, member int32) *corev1.Service {
	return &corev1.Service{ObjectMeta: metav1.ObjectMeta{
		Namespace: widget.Namespace, Name: fmt.Sprintf("%s-%d", widget.Name, member),
		OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(widget, widget.GroupVersionKind())},
	}}
}

func (r *base) expose(ctx context.Context, widget *api.Widget, member int32) (isNew bool, err error) {
	service := serviceOf(widget, member)
	if err := r.Get(ctx, client.ObjectKeyFromObject(service), new(corev1.Service)); !apierrors.IsNotFound(err) {
		return false, err
	}
	return true, r.Create(ctx, service)
}

type Flagged struct{ base }

func (r *Flagged) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Flagged) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for member := range widget.Spec.Replicas {
		isNew, err := r.expose(ctx, widget, member)
		if err != nil {
			return ctrl.Result{}, err
		}
		if isNew {
			return ctrl.Result{}, nil // want `for the Service that it has just made`
		}
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

type Inline struct{ base }

func (r *Inline) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Inline) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for member := range widget.Spec.Replicas {
		service := serviceOf(widget, member)
		err := r.Get(ctx, client.ObjectKeyFromObject(service), new(corev1.Service))
		if apierrors.IsNotFound(err) {
			return ctrl.Result{}, r.Create(ctx, service) // want `for the Service that it has just made`
		} else if err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

// GoesOn makes them all in one pass.
type GoesOn struct{ base }

func (r *GoesOn) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *GoesOn) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for member := range widget.Spec.Replicas {
		if _, err := r.expose(ctx, widget, member); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}
