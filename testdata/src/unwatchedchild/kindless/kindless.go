// Package kindless has a controller of no kind, and one that asks for more only by a flag.
package kindless

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Summarizes struct{ client.Client }

func (r *Summarizes) Setup(mgr ctrl.Manager) error {
	toOneKey := func(context.Context, client.Object) []ctrl.Request { return []ctrl.Request{{}} }
	return ctrl.NewControllerManagedBy(mgr).Named("summary").Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(toOneKey)).Complete(r)
}

func (r *Summarizes) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	var gadgets api.GadgetList
	if err := r.List(ctx, &gadgets); err != nil { // want `unwatchedchild/input: the object reads Gadgets that nothing watches`
		return ctrl.Result{}, err
	}
	summary := &corev1.ConfigMap{Data: map[string]string{}}
	for _, gadget := range gadgets.Items {
		summary.Data[gadget.Name] = gadget.Spec.Image
	}
	return ctrl.Result{}, r.Update(ctx, summary)
}

type base struct{ client.Client }

type Flags struct{ base }

func (r *Flags) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Flags) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &gadget); err != nil { // want `unwatchedchild/input: the Widget reads Gadgets`
		return ctrl.Result{}, err
	}
	before := widget.Status.Message
	widget.Status.Message = gadget.Spec.Image
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{Requeue: before != gadget.Spec.Image}, nil
}
