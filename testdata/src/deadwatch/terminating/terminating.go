// Package terminating filters the updates of objects that have a finalizer.
package terminating

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
}

func (r *base) Reconcile(ctx context.Context, service *corev1.Service) (ctrl.Result, error) {
	if service.DeletionTimestamp != nil {
		controllerutil.RemoveFinalizer(service, api.Finalizer)
	} else if !controllerutil.AddFinalizer(service, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Update(ctx, service)
}

func specDiffers(e event.UpdateEvent) bool {
	return !reflect.DeepEqual(e.ObjectOld.(*corev1.Service).Spec, e.ObjectNew.(*corev1.Service).Spec)
}

func BySpec(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Service{}).
		WithEventFilter(predicate.Funcs{UpdateFunc: specDiffers}). // want `deadwatch/terminating: .*the Service stays terminating`
		Complete(reconcile.AsReconciler(mgr.GetClient(), &base{mgr.GetClient()}))
}

func ByLabels(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&corev1.Service{}, builder.WithPredicates(predicate.LabelChangedPredicate{})). // want `deadwatch/terminating`
		Complete(reconcile.AsReconciler(mgr.GetClient(), &base{mgr.GetClient()}))
}

// ByTransition sees the timestamp appear.
func ByTransition(mgr ctrl.Manager) error {
	admits := func(e event.UpdateEvent) bool {
		return specDiffers(e) || e.ObjectOld.GetDeletionTimestamp().IsZero() && !e.ObjectNew.GetDeletionTimestamp().IsZero()
	}
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Service{}).WithEventFilter(predicate.Funcs{UpdateFunc: admits}).
		Complete(reconcile.AsReconciler(mgr.GetClient(), &base{mgr.GetClient()}))
}

// Counted is of a kind whose generation goes up when its deletion starts.
type Counted struct{ base }

func (r *Counted) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Counted) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp != nil {
		controllerutil.RemoveFinalizer(widget, api.Finalizer)
	} else {
		controllerutil.AddFinalizer(widget, api.Finalizer)
	}
	return ctrl.Result{}, r.Update(ctx, widget)
}
