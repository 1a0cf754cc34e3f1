// Package goeson has helpers that return after a write, as they do when all is well.
package goeson

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

// Whole has nothing left to do in the helper.
type Whole struct{ base }

func (r *Whole) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Whole) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if result, err := r.expose(ctx, widget); err != nil || !result.IsZero() {
		return result, err
	}
	widget.Status.Ready = true
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func (r *Whole) expose(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var service corev1.Service
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &service)
	if apierrors.IsNotFound(err) {
		err = r.Create(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}})
		if err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // asked about: Whole
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	service.Spec.ExternalName = widget.Spec.Ref
	return ctrl.Result{}, r.Update(ctx, &service)
}

// Partial leaves out the helper's other write.
type Partial struct{ base }

func (r *Partial) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Partial) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if result, err := r.expose(ctx, widget); err != nil || !result.IsZero() {
		return result, err
	}
	widget.Status.Ready = true
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func (r *Partial) expose(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var service corev1.Service
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &service)
	if apierrors.IsNotFound(err) {
		err = r.Create(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}})
		if err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil /* want `waits for the Service that it has just made` */ // asked about: Partial
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Delete(ctx, &corev1.Secret{ObjectMeta: service.ObjectMeta})
}
