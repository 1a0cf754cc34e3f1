// Package aside waits after a write that only some passes make. The pass that the write brings does not make it again.
package aside

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (r *base) wire(mgr ctrl.Manager, pass reconcile.ObjectReconciler[*api.Widget]) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&appsv1.Deployment{}).Complete(reconcile.AsReconciler(mgr.GetClient(), pass))
}

func (r *base) deploy(ctx context.Context, widget *api.Widget) error {
	var deployment appsv1.Deployment
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &deployment)
	if apierrors.IsNotFound(err) {
		deployment.Namespace, deployment.Name = widget.Namespace, widget.Name
		return r.Create(ctx, &deployment)
	}
	return err
}

type AwaitsSecret struct{ base }

func (r *AwaitsSecret) Setup(mgr ctrl.Manager) error { return r.wire(mgr, r) }

func (r *AwaitsSecret) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.deploy(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &corev1.Secret{})
	if apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil // want `awaitchange/object: waits while the Secret is missing`
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

type AwaitsGadget struct{ base }

func (r *AwaitsGadget) Setup(mgr ctrl.Manager) error { return r.wire(mgr, r) }

func (r *AwaitsGadget) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.deploy(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{}, nil // want `awaitchange/object: waits on the Gadget's Status.Ready`
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}
