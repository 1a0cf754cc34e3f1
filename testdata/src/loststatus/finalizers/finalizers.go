// Package finalizers adds finalizers that no write stores.
package finalizers

import (
	"context"
	"log"
	"slices"

	"k8s.io/client-go/tools/reference"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func (b base) provide(ctx context.Context, widget *api.Widget) error {
	if _, err := b.cloud.Launch(ctx, widget.Name); err != nil {
		return err
	}
	widget.Status.Ready = true
	return b.Status().Update(ctx, widget)
}

type OnlyStatus struct{ base }

func (r *OnlyStatus) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OnlyStatus) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	controllerutil.AddFinalizer(widget, api.Finalizer) // want `loststatus/finalizer: the finalizer is added only in memory`
	return ctrl.Result{}, r.provide(ctx, widget)
}

type NoWrite struct{ base }

func (r *NoWrite) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *NoWrite) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !slices.Contains(widget.Finalizers, api.Finalizer) {
		widget.Finalizers = append(widget.Finalizers, api.Finalizer) // want `loststatus/finalizer`
	}
	_, err := r.cloud.Launch(ctx, widget.Name)
	return ctrl.Result{}, err
}

type SavedByCaller struct{ base }

func (r *SavedByCaller) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SavedByCaller) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	protect(widget)
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.provide(ctx, widget)
}

func protect(widget *api.Widget) { controllerutil.AddFinalizer(widget, api.Finalizer) }

type Described struct{ base }

func (r *Described) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Described) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if ref, err := reference.GetReference(r.Scheme(), widget); err == nil {
		log.Print(ref.Name)
	}
	widget.Status.Ready = true // want `no write of its status follows`
	return ctrl.Result{}, nil
}
