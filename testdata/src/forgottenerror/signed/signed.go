// Package signed scales up or down by the sign of a difference.
package signed

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Down struct{ client.Client }

func (r *Down) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Down) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	surplus := surplusOf(widget, len(pods.Items))
	if surplus > 0 {
		return ctrl.Result{}, r.Delete(ctx, &pods.Items[0])
	} else if surplus < 0 {
		if err := r.Create(ctx, &corev1.Pod{}); err != nil { // want `Create of the Pod`
			ctrl.LoggerFrom(ctx).Error(err, "no pod")
		}
	}
	return ctrl.Result{}, nil
}

func surplusOf(widget *api.Widget, have int) int { return have - int(widget.Spec.Replicas) }

type Switched struct{ client.Client }

func (r *Switched) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Switched) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	switch lack := int64(widget.Spec.Replicas) - widget.Status.ObservedGeneration; {
	case lack > 0:
		return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
	case lack != 0:
		if err := r.Update(ctx, &api.Gadget{}); err != nil { // want `Update of the Gadget`
			return ctrl.Result{}, nil
		}
	}
	return ctrl.Result{}, nil
}
