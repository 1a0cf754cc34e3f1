// Package otherowner tells an owner handler which kind to follow.
package otherowner

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

type Creates struct{ base }

func (r *Creates) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&batchv1.Job{}, handler.EnqueueRequestForOwner(mgr.GetScheme(), mgr.GetRESTMapper(), &api.Gadget{}, handler.OnlyControllerOwner())). // want `unwatchedchild/owner: .* references to Gadgets, but the Jobs`
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Creates) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}
	if err := ctrl.SetControllerReference(widget, job, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, job)
}

func byOwner(mgr ctrl.Manager, owner client.Object) handler.EventHandler {
	return handler.EnqueueRequestForOwner(mgr.GetScheme(), mgr.GetRESTMapper(), owner)
}

// OwnKind names the kind of the child in place of its owner's.
type OwnKind struct{ base }

func (r *OwnKind) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.Service{}, byOwner(mgr, &corev1.Service{})). // want `unwatchedchild/owner: .* references to Services, but the Services`
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OwnKind) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, service, func() error {
		return ctrl.SetControllerReference(widget, service, r.Scheme())
	})
	return ctrl.Result{}, err
}

type Right struct{ base }

func (r *Right) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&batchv1.Job{}, byOwner(mgr, &api.Widget{})).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Right) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}
	if err := ctrl.SetControllerReference(widget, job, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, job)
}

// TwoOwners gives the Job to the Gadget of the same name too.
type TwoOwners struct{ base }

func (r *TwoOwners) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&batchv1.Job{}, byOwner(mgr, &api.Gadget{})).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *TwoOwners) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}
	if err := ctrl.SetControllerReference(widget, job, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	if err := controllerutil.SetOwnerReference(&gadget, job, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, r.Create(ctx, job)
}
