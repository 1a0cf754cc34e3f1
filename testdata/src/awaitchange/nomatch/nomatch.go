// Package nomatch waits until some member of a list fits.
package nomatch

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func offering(gadgets []api.Gadget, image string) *api.Gadget {
	for i := range gadgets {
		if gadgets[i].Spec.Image == image {
			return &gadgets[i]
		}
	}
	return nil
}

type ByHelper struct{ client.Client }

func (r *ByHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadgets api.GadgetList
	if err := r.List(ctx, &gadgets); err != nil {
		return ctrl.Result{}, err
	}
	if offering(gadgets.Items, widget.Spec.Image) == nil {
		return ctrl.Result{}, nil // want `awaitchange/empty: .*while it finds no Gadgets`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

type ByLoop struct{ client.Client }

func (r *ByLoop) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByLoop) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var nodes corev1.NodeList
	if err := r.List(ctx, &nodes); err != nil {
		return ctrl.Result{}, err
	}
	var chosen *corev1.Node
	for i := range nodes.Items {
		if nodes.Items[i].Name == widget.Spec.Ref {
			chosen = &nodes.Items[i]
		}
	}
	if chosen == nil {
		return ctrl.Result{}, nil // want `awaitchange/empty: .*while it finds no Nodes`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{Spec: corev1.PodSpec{NodeName: chosen.Name}})
}

type Watched struct {
	client.Client
	users handler.MapFunc
}

func (r *Watched) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&api.Gadget{}, handler.EnqueueRequestsFromMapFunc(r.users)).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Watched) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadgets api.GadgetList
	if err := r.List(ctx, &gadgets); err != nil || offering(gadgets.Items, widget.Spec.Image) == nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

// Blames looks for a member that has failed.
type Blames struct{ client.Client }

func (r *Blames) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Blames) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadgets api.GadgetList
	if err := r.List(ctx, &gadgets); err != nil {
		return ctrl.Result{}, err
	}
	if offering(gadgets.Items, "broken") == nil {
		return ctrl.Result{}, nil
	}
	widget.Status.Phase = api.Failed
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
