// Package operator has controllers on controller-runtime 0.15.
package operator

import (
	"context"
	"log"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"example.com/legacy/src/api"
)

type Raw struct{ client.Client }

func (r *Raw) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !widget.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(&widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, &widget)
	}
	if controllerutil.AddFinalizer(&widget, api.Finalizer) {
		return ctrl.Result{}, r.Update(ctx, &widget) // want `stops after writing the Widget's finalizers`
	}
	if err := r.Create(ctx, &batchv1.Job{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// The event filter reaches raw sources in this version.
// wired: widget Raw.Reconcile Widget: for Widget (no status), watches Gadget (no status)
func (r *Raw) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		WatchesRawSource(source.Kind(mgr.GetCache(), &api.Gadget{}), handler.EnqueueRequestsFromMapFunc(toOwners)).
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(r)
}

func toOwners(context.Context, client.Object) []ctrl.Request { return nil }

type Manual struct{ client.Client }

func (r *Manual) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `while the Secret is missing, but nothing watches Secrets`
	}
	if err := r.Create(ctx, &batchv1.Job{}); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	if err := r.Status().Update(ctx, &widget); err != nil { // want `Update of the Widget's status.*logged`
		log.Print(err)
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// wired: manual Manual.Reconcile Widget: for Widget, owns Gadget (no status)
func (r *Manual) SetupWithManager(mgr ctrl.Manager) error {
	c, err := controller.New("manual", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	if err := c.Watch(source.Kind(mgr.GetCache(), &api.Widget{}), &handler.EnqueueRequestForObject{}); err != nil {
		return err
	}
	toWidget := handler.EnqueueRequestForOwner(mgr.GetScheme(), mgr.GetRESTMapper(), &api.Widget{}, handler.OnlyControllerOwner())
	return c.Watch(source.Kind(mgr.GetCache(), &api.Gadget{}), toWidget, predicate.GenerationChangedPredicate{})
}
