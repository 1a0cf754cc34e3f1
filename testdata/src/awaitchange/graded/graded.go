// Package graded derives its status in a helper that returns at the first thing amiss.
package graded

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func grade(widget *api.Widget, pod *corev1.Pod) {
	if pod.Status.PodIP == "" { // want `awaitchange/mirror: its status depends on the Pod's Status.PodIP`
		widget.Status.Message = "no address"
		return
	}
	widget.Status.Message = "reachable"
}

func (r *base) report(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pod corev1.Pod
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &pod); err != nil {
		return ctrl.Result{}, err
	}
	grade(widget, &pod)
	if err := r.Create(ctx, &corev1.Service{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Unwatched struct{ base }

func (r *Unwatched) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unwatched) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return r.report(ctx, widget)
}

type ByCondition struct{ base }

func (r *ByCondition) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByCondition) observe(ctx context.Context, widget *api.Widget) error {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &gadget); err != nil {
		return err
	}
	if !gadget.Status.Ready { // want `awaitchange/mirror: its status depends on the Gadget's Status.Ready`
		meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Served", Status: metav1.ConditionFalse})
		return nil
	}
	meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Served", Status: metav1.ConditionTrue})
	return nil
}

func (r *ByCondition) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.observe(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Create(ctx, &corev1.Service{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
