// Package contextless calls a service whose methods take no context.
package contextless

import (
	"context"
	"net/http"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Zones interface {
	DestroyZone(id string) error
	Remove(id string) (*http.Response, error)
	DescribeZone(id string) (string, error)
}

type ByVerb struct {
	client.Client
	zones Zones
}

func (r *ByVerb) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.DeletionTimestamp.IsZero() {
		if controllerutil.AddFinalizer(&w, api.Finalizer) {
			return ctrl.Result{}, r.Update(ctx, &w)
		}
		return ctrl.Result{}, nil
	}
	if err := r.zones.DestroyZone(w.Status.ExternalID); err != nil {
		return ctrl.Result{}, err
	}
	if w.Status.Phase != api.Done {
		w.Status.Phase = api.Done
		return ctrl.Result{RequeueAfter: time.Second}, r.Status().Update(ctx, &w) // want `after DestroyZone succeeded`
	}
	controllerutil.RemoveFinalizer(&w, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, &w)
}

func (r *ByVerb) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

type ByReply struct {
	client.Client
	zones Zones
}

func (r *ByReply) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.DeletionTimestamp.IsZero() {
		if controllerutil.AddFinalizer(&w, api.Finalizer) {
			return ctrl.Result{}, r.Update(ctx, &w)
		}
		return ctrl.Result{}, nil
	}
	if _, err := r.zones.Remove(w.Status.ExternalID); err != nil {
		return ctrl.Result{}, err
	}
	if w.Status.Phase != api.Done {
		w.Status.Phase = api.Done
		return ctrl.Result{RequeueAfter: time.Second}, r.Status().Update(ctx, &w) // want `after Remove succeeded`
	}
	controllerutil.RemoveFinalizer(&w, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, &w)
}

func (r *ByReply) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

type OnlyAsks struct {
	client.Client
	zones Zones
}

func (r *OnlyAsks) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.DeletionTimestamp.IsZero() {
		if controllerutil.AddFinalizer(&w, api.Finalizer) {
			return ctrl.Result{}, r.Update(ctx, &w)
		}
		return ctrl.Result{}, nil
	}
	if _, err := r.zones.DescribeZone(w.Status.ExternalID); err != nil {
		return ctrl.Result{}, err
	}
	if w.Status.Phase != api.Done {
		w.Status.Phase = api.Done
		return ctrl.Result{RequeueAfter: time.Second}, r.Status().Update(ctx, &w)
	}
	controllerutil.RemoveFinalizer(&w, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, &w)
}

func (r *OnlyAsks) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}
