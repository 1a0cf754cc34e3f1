// Package orphans watches by owner what it makes with none.
package orphans

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
}

type Forgets struct{ base }

func (r *Forgets) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r)) // want `unwatchedchild/orphan: .* the Jobs that the pass makes get none`
}

func (r *Forgets) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}})
}

type FillsInBlank struct{ base }

func (r *FillsInBlank) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Service{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r)) // want `unwatchedchild/orphan: .* the Services`
}

func (r *FillsInBlank) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var service corev1.Service
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &service)
	if apierrors.IsNotFound(err) {
		service.Name = widget.Name
		err = r.Create(ctx, &service)
	}
	return ctrl.Result{}, err
}

type Remembers struct{ base }

func (r *Remembers) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Remembers) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}
	if err := ctrl.SetControllerReference(widget, job, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, job)
}

// CopiesOwners may be given any owner.
type CopiesOwners struct{ base }

func (r *CopiesOwners) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *CopiesOwners) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{ObjectMeta: metav1.ObjectMeta{OwnerReferences: widget.OwnerReferences}})
}
