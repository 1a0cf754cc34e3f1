// Package ownkind makes children of the kind that it reconciles.
package ownkind

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func makePart(ctx context.Context, c client.Client, widget *api.Widget) error {
	part := &api.Widget{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name + "-part"}}
	if err := c.Get(ctx, client.ObjectKeyFromObject(part), &api.Widget{}); !apierrors.IsNotFound(err) {
		return err
	}
	if err := controllerutil.SetControllerReference(widget, part, c.Scheme()); err != nil {
		return err
	}
	return c.Create(ctx, part)
}

type Owned struct{ client.Client }

func (r *Owned) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Owned) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, makePart(ctx, r.Client, widget)
}

type Listed struct{ client.Client }

func (r *Listed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Listed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var parts api.WidgetList
	if err := r.List(ctx, &parts, client.MatchingLabels{"parent": widget.Name}); err != nil || len(parts.Items) > 0 {
		return ctrl.Result{}, err
	}
	part := &api.Widget{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, GenerateName: widget.Name, Labels: map[string]string{"parent": widget.Name}}}
	if err := controllerutil.SetControllerReference(widget, part, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, part) // want `unwatchedchild/request: .*controls Widgets whose changes wake only themselves`
}

type Upserted struct{ client.Client }

func (r *Upserted) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Upserted) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	twin := &api.Widget{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name + "-twin"}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, twin, func() error { // want `controls Widgets whose changes wake only themselves`
		twin.Spec.Image = widget.Spec.Image
		return controllerutil.SetControllerReference(widget, twin, r.Scheme())
	})
	return ctrl.Result{}, err
}

// A copy with no owner looks after itself.
type Copied struct{ client.Client }

func (r *Copied) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Copied) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	twin := &api.Widget{ObjectMeta: metav1.ObjectMeta{Namespace: "spare", Name: widget.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, twin, func() error {
		twin.Spec.Image = widget.Spec.Image
		return nil
	})
	return ctrl.Result{}, err
}
