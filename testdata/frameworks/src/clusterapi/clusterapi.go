// Package clusterapi has controllers on Cluster API's helpers.
package clusterapi

import (
	"context"
	"log"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/cluster-api/controllers/external"
	"sigs.k8s.io/cluster-api/util/controller"
	"sigs.k8s.io/cluster-api/util/patch"
	"sigs.k8s.io/cluster-api/util/predicates"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"example.com/frameworks/src/api"
)

type Machine struct{ client.Client }

func (r *Machine) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	helper, err := patch.NewHelper(&widget, r.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
	defer func() {
		if err := helper.Patch(ctx, &widget); err != nil { // want `Patch of the Widget.*logged`
			log.Print(err)
		}
	}()
	widget.Status.Ready = true
	return ctrl.Result{}, nil
}

// wired: widget Machine.Reconcile Widget: for Widget, owns Gadget (no resync)
func (r *Machine) SetupWithManager(ctx context.Context, mgr ctrl.Manager) error {
	return controller.NewControllerManagedBy(mgr, mgr.GetLogger()).
		For(&api.Widget{}).
		Owns(&api.Gadget{}, predicates.ResourceNotPaused(mgr.GetScheme(), mgr.GetLogger())).
		Complete(ctx, r)
}

type Tracking struct {
	client.Client
	tracker external.ObjectTracker
}

// Reconcile waits for a kind that it watches only from then on.
func (r *Tracking) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.tracker.Watch(ctrl.LoggerFrom(ctx), &gadget, &handler.EnqueueRequestForObject{}); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, req.NamespacedName, &gadget); err != nil || !gadget.Status.Ready {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

// wired: widget Tracking.Reconcile Widget: for Widget, source, source
func (r *Tracking) SetupWithManager(mgr ctrl.Manager) error {
	c, err := ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Build(r)
	r.tracker = external.ObjectTracker{Controller: c, Cache: mgr.GetCache()}
	return err
}
