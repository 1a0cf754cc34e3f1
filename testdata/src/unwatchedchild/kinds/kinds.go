// Package kinds varies the kind of the child.
package kinds

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

// Asks never changes the Gadget that it has made.
type Asks struct{ client.Client }

func (r *Asks) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Asks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	gadget := &api.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
	if err := r.Get(ctx, client.ObjectKeyFromObject(gadget), gadget); !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	if err := ctrl.SetControllerReference(widget, gadget, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, gadget) // want `unwatchedchild/request: the Widget controls Gadgets`
}

// Keeps keeps it in shape.
type Keeps struct{ client.Client }

func (r *Keeps) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Keeps) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	gadget := &api.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
	_, err := ctrl.CreateOrUpdate(ctx, r.Client, gadget, func() error { // want `unwatchedchild/unwatched: the Widget controls Gadgets`
		gadget.Spec.Image = widget.Spec.Image
		return ctrl.SetControllerReference(widget, gadget, r.Scheme())
	})
	return ctrl.Result{}, err
}

// Several lacks two watches, each of which is a finding.
type Several struct{ client.Client }

func (r *Several) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Several) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.apply(ctx, widget, &corev1.Service{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.apply(ctx, widget, &corev1.ConfigMap{})
}

func (r *Several) apply(ctx context.Context, widget *api.Widget, child client.Object) error {
	if err := ctrl.SetControllerReference(widget, child, r.Scheme()); err != nil {
		return err
	}
	return r.Patch(ctx, child, client.Apply) // want `controls Services that` `controls ConfigMaps that`
}
