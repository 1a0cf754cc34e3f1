// Package denied takes a step on one side of a test, and says on the other, in the same condition, that it has not.
package denied

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func (b base) isUp(ctx context.Context, id string) (bool, error) {
	machine, err := b.cloud.Describe(ctx, id)
	if err != nil {
		return false, err
	}
	return machine.State == "running", nil
}

func (b base) publish(ctx context.Context, widget *api.Widget) error {
	return client.IgnoreAlreadyExists(b.Create(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}))
}

type Publishes struct{ base }

func (r *Publishes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Publishes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	isUp, err := r.isUp(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if isUp {
		if err := r.publish(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
		meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Published"})
	} else {
		meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Booting"})
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget) // want `awaitchange/external: .*Describe`
}

func mark(widget *api.Widget, status metav1.ConditionStatus, reason string) {
	meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Ready", Status: status, Reason: reason})
}

type Resizes struct{ base }

func (r *Resizes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Resizes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	isUp, err := r.isUp(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !isUp {
		mark(widget, metav1.ConditionFalse, "Booting")
	} else {
		if err := r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas); err != nil {
			return ctrl.Result{}, err
		}
		mark(widget, metav1.ConditionTrue, "Resized")
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget) // want `awaitchange/external: .*Describe`
}

type Polls struct{ base }

func (r *Polls) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Polls) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	isUp, err := r.isUp(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	var result ctrl.Result
	if isUp {
		if err := r.publish(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
		mark(widget, metav1.ConditionTrue, "Published")
	} else {
		mark(widget, metav1.ConditionFalse, "Booting")
		result.RequeueAfter = time.Minute
	}
	return result, r.Status().Update(ctx, widget)
}
