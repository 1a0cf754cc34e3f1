// Package cleared waits for a helper object to finish, or to go.
package cleared

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func hasRolledOut(set *appsv1.DaemonSet) bool {
	return set.Status.NumberAvailable == set.Status.DesiredNumberScheduled
}

type ClearsAway struct{ base }

func (r *ClearsAway) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ClearsAway) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var set appsv1.DaemonSet
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &set); err != nil {
		return ctrl.Result{}, err
	}
	if !hasRolledOut(&set) {
		return ctrl.Result{}, nil // want `waits on the DaemonSet's Status.*, but nothing watches DaemonSets`
	}
	if err := r.Delete(ctx, &set); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Replaces deletes a pod only if it has failed, and awaits nothing.
type Replaces struct{ base }

func (r *Replaces) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Replaces) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pod corev1.Pod
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &pod); err != nil {
		return ctrl.Result{}, err
	}
	if pod.Status.Phase != corev1.PodFailed {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Delete(ctx, &pod)
}

type AwaitsTeardown struct{ base }

func (r *AwaitsTeardown) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AwaitsTeardown) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &gadget); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	if !gadget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil // want `waits while the Gadget still exists, but nothing watches Gadgets`
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
