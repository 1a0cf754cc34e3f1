// Package upserts watches by owner what CreateOrUpdate and CreateOrPatch make.
package upserts

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

type Updates struct{ base }

func (r *Updates) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.ConfigMap{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r)) // want `unwatchedchild/orphan: .* the ConfigMaps`
}

func (r *Updates) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, settings, func() error {
		settings.Data = map[string]string{"image": widget.Spec.Image}
		return nil
	})
	return ctrl.Result{}, err
}

type Patches struct{ base }

func (r *Patches) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Service{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r)) // want `unwatchedchild/orphan: .* the Services`
}

func (r *Patches) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.ensure(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}, widget.Spec.Ref)
}

func (r *Patches) ensure(ctx context.Context, service *corev1.Service, target string) error {
	_, err := controllerutil.CreateOrPatch(ctx, r.Client, service, func() error {
		service.Spec.ExternalName = target
		return nil
	})
	return err
}

// Twin copies the references from the object that it wants.
type Twin struct{ base }

func (r *Twin) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.ConfigMap{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Twin) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	wanted := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}
	if err := ctrl.SetControllerReference(widget, wanted, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: wanted.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, settings, func() error {
		settings.OwnerReferences = wanted.OwnerReferences
		return nil
	})
	return ctrl.Result{}, err
}
