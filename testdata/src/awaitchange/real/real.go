// Package real holds forms that production controllers use.
package real

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase == api.Failed {
		return ctrl.Result{}, nil
	}
	// Without its owner the widget is collected.
	var owner corev1.Namespace
	if err := r.Get(ctx, client.ObjectKey{Name: widget.OwnerReferences[0].Name}, &owner); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// A missing gadget is final.
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &gadget); apierrors.IsNotFound(err) {
		widget.Status.Phase = api.Failed
		return ctrl.Result{}, r.Status().Update(ctx, &widget)
	} else if err != nil {
		return ctrl.Result{}, err
	}
	// Another object's settings are not awaited, but its pause is.
	if gadget.Spec.Image != "rolling" {
		return ctrl.Result{}, nil
	}
	if gadget.Spec.Paused {
		return ctrl.Result{}, nil // want `waits on the Gadget's Spec.Paused`
	}
	// So is a missing Secret, though nothing above tests this field.
	var secret corev1.Secret
	if err := r.Get(ctx, req.NamespacedName, &secret); apierrors.IsNotFound(err) {
		widget.Status.Message = "Failed"
		return ctrl.Result{}, r.Status().Update(ctx, &widget)
	} else if err != nil {
		return ctrl.Result{}, err
	}
	result, err := r.publish(ctx, &widget)
	if result.RequeueAfter > 0 {
		result.RequeueAfter += time.Second
	}
	return result, err
}

func (r *Reconciler) publish(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{RequeueAfter: widget.Spec.TTL.Duration}, r.Create(ctx, &corev1.ConfigMap{})
}
