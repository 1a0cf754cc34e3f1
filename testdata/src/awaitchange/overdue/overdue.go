// Package overdue sorts objects by their age.
package overdue

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
}

func isStale(gadget *api.Gadget) bool {
	for _, condition := range gadget.Status.Conditions {
		if time.Since(condition.LastTransitionTime.Time) > time.Hour { // want `awaitchange/clock: waits until a time that has not come yet`
			return true
		}
	}
	return false
}

type Counts struct{ base }

func (r *Counts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Counts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadgets api.GadgetList
	if err := r.List(ctx, &gadgets); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Message = fmt.Sprint(len(slices.DeleteFunc(gadgets.Items, func(gadget api.Gadget) bool { return isStale(&gadget) })))
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *base) deleteAll(ctx context.Context, pods []corev1.Pod) error {
	for i := range pods {
		if err := r.Delete(ctx, &pods[i]); err != nil {
			return err
		}
	}
	return nil
}

type Gathers struct{ base }

func (r *Gathers) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Gathers) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	var old []corev1.Pod
	for _, pod := range pods.Items {
		if time.Now().After(pod.CreationTimestamp.Add(time.Hour)) { // want `awaitchange/clock`
			old = append(old, pod)
		}
	}
	return ctrl.Result{}, r.deleteAll(ctx, old)
}

// Polls looks again while any is young.
type Polls struct{ base }

func (r *Polls) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Polls) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	var old []corev1.Pod
	for _, pod := range pods.Items {
		if time.Now().After(pod.CreationTimestamp.Add(time.Hour)) {
			old = append(old, pod)
		}
	}
	if err := r.deleteAll(ctx, old); err != nil {
		return ctrl.Result{}, err
	}
	if len(old) < len(pods.Items) {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

// Logs only mentions the age.
type Logs struct{ base }

func (r *Logs) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Logs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if time.Since(widget.CreationTimestamp.Time) > time.Hour {
		ctrl.LoggerFrom(ctx).Info("this one is old")
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}
