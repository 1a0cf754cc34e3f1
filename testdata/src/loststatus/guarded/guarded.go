// Package guarded sends a plain write once a test has found the status changed, on paths where more may have.
package guarded

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Compared struct{ client.Client }

func (r *Compared) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Compared) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	before := widget.DeepCopy()
	widget.Status.Phase = api.Running
	if widget.Spec.Paused {
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	if widget.Spec.Ref != "" {
		widget.Labels["ref"] = widget.Spec.Ref
	}
	if !equality.Semantic.DeepEqual(before.Status, widget.Status) {
		return ctrl.Result{}, r.Update(ctx, widget) // want `loststatus/plain`
	}
	return ctrl.Result{}, nil
}

func pin(widget *api.Widget) (isNew bool) {
	isNew = widget.Status.ExternalID == ""
	widget.Status.ExternalID = widget.Name
	return isNew
}

type Told struct{ client.Client }

func (r *Told) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Told) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Image == "" {
		widget.Spec.Image = "latest"
	}
	if pin(widget) {
		if err := r.Update(ctx, widget); err != nil { // want `loststatus/plain`
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Started struct{ client.Client }

func (r *Started) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Started) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Image == "" {
		widget.Spec.Image = "latest"
	}
	if widget.Status.Phase == "" {
		widget.Status.Phase = api.Pending
		if err := r.Update(ctx, widget); err != nil { // want `loststatus/plain`
			return ctrl.Result{}, err
		}
	}
	widget.Status.Phase = api.Running
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
