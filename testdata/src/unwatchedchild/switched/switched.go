// Package switched makes a child behind an exported variable, which only an importer sets.
package switched

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/unwatchedchild/switched/features"
)

type Flag struct{ client.Client }

func (r *Flag) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Flag) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if features.Services {
		service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
		_, err := controllerutil.CreateOrUpdate(ctx, r.Client, service, func() error { // want `controls Services`
			return controllerutil.SetControllerReference(widget, service, r.Scheme())
		})
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

type Text struct{ client.Client }

func (r *Text) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Text) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if features.Tier != "" {
		service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
		_, err := controllerutil.CreateOrUpdate(ctx, r.Client, service, func() error { // want `controls Services`
			return controllerutil.SetControllerReference(widget, service, r.Scheme())
		})
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}
