// Package misdirected holds plain writes that are made for the status alone.
package misdirected

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func condition(reason string) metav1.Condition {
	return metav1.Condition{Type: "Ready", Status: metav1.ConditionUnknown, Reason: reason}
}

type Starts struct{ base }

func (r *Starts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if controllerutil.AddFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	if len(widget.Status.Conditions) == 0 {
		meta.SetStatusCondition(&widget.Status.Conditions, condition("Starting"))
		if err := r.Update(ctx, widget); err != nil { // want `loststatus/plain`
			return ctrl.Result{}, err
		}
		if err := r.Get(ctx, client.ObjectKeyFromObject(widget), widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	meta.SetStatusCondition(&widget.Status.Conditions, condition("Started"))
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type IfChanged struct{ base }

func (r *IfChanged) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	before := client.MergeFrom(widget.DeepCopy())
	if meta.RemoveStatusCondition(&widget.Status.Conditions, "Paused") {
		if err := r.Patch(ctx, widget, before); err != nil { // want `loststatus/plain`
			return ctrl.Result{}, err
		}
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// SetsAgain has a label to save, and sets the status once more afterwards.
type SetsAgain struct{ base }

func (r *SetsAgain) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = true
	widget.Labels = map[string]string{"seen": "true"}
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Restores struct{ base }

func (r *Restores) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = true
	status := widget.Status
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status = status
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(
		wire(&Starts{b}), wire(&IfChanged{b}), wire(&SetsAgain{b}), wire(&Restores{b}),
	)
}
