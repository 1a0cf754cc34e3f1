// Package named edits the list of finalizers with helpers of its own.
package named

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func with(list []string, name string) []string {
	if !slices.Contains(list, name) {
		list = append(list, name)
	}
	return list
}

func without(list []string, name string) []string {
	for i := range list {
		if list[i] == name {
			return append(list[:i], list[i+1:]...)
		}
	}
	return list
}

type WrongName struct{ base }

func (r *WrongName) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *WrongName) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !widget.DeletionTimestamp.IsZero() {
		widget.SetFinalizers(without(widget.GetFinalizers(), "example.com/gadget"))
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	widget.SetFinalizers(with(widget.GetFinalizers(), "example.com/widget")) // want `stuckfinalizer/kept: the finalizer "example.com/widget"`
	return ctrl.Result{}, r.Update(ctx, widget)
}

type SameName struct{ base }

func (r *SameName) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SameName) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		widget.Finalizers = with(widget.Finalizers, "example.com/same")
	} else {
		widget.Finalizers = without(widget.Finalizers, "example.com/same")
	}
	return ctrl.Result{}, r.Update(ctx, widget)
}

// CleansUp does the work that the published finalizer is for, so nobody else will take that off.
type CleansUp struct{ base }

func (r *CleansUp) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *CleansUp) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(r.Delete(ctx, &corev1.Secret{}))
	}
	controllerutil.AddFinalizer(widget, api.Finalizer) // want `stuckfinalizer/kept`
	return ctrl.Result{}, r.Update(ctx, widget)
}

type Computed struct{ base }

func (r *Computed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func nameFor(domain string, widget *api.Widget) string { return domain + widget.Spec.Ref }

// Reconcile adds a finalizer whose name is not known.
func (r *Computed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	controllerutil.AddFinalizer(widget, nameFor("example.com/", widget))
	return ctrl.Result{}, r.Update(ctx, widget)
}
