// Package readycount counts the ready ones among those listed objects that it picks.
package readycount

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (b base) readyPods(ctx context.Context, widget *api.Widget) (ready int, err error) {
	var pods corev1.PodList
	if err := b.List(ctx, &pods, client.InNamespace(widget.Namespace)); err != nil {
		return 0, err
	}
	for _, pod := range pods.Items {
		if pod.Spec.NodeName == widget.Spec.Ref && pod.DeletionTimestamp == nil && pod.Status.Phase == corev1.PodRunning {
			ready++
		}
	}
	return ready, nil
}

type ByHelper struct{ base }

func (r *ByHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	ready, err := r.readyPods(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if ready == 0 {
		return ctrl.Result{}, nil // want `waits on the Pod's Status.Phase, but nothing watches Pods`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type Inline struct{ base }

func (r *Inline) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Inline) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadgets api.GadgetList
	if err := r.List(ctx, &gadgets, client.InNamespace(widget.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	ready := 0
	for _, gadget := range gadgets.Items {
		if gadget.Spec.Image == widget.Spec.Image && gadget.Status.Ready {
			ready++
		}
	}
	if ready < 1 {
		return ctrl.Result{}, nil // want `waits on the Gadget's Status.Ready, but nothing watches Gadgets`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type Watched struct{ base }

func (r *Watched) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(toWidget)).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Watched) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	ready, err := r.readyPods(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if ready == 0 {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

func toWidget(_ context.Context, pod client.Object) []reconcile.Request {
	return []reconcile.Request{{NamespacedName: client.ObjectKey{Namespace: pod.GetNamespace(), Name: pod.GetLabels()["widget"]}}}
}
