// Package otherfield waits on one field of a status, behind a watch that compares some.
package otherfield

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func onChangeOf[T comparable](field func(*api.Gadget) T) builder.Predicates {
	return builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return field(e.ObjectOld.(*api.Gadget)) != field(e.ObjectNew.(*api.Gadget))
	}})
}

func (b base) gadgetOf(ctx context.Context, widget *api.Widget) (*api.Gadget, error) {
	gadget := new(api.Gadget)
	return gadget, b.Get(ctx, client.ObjectKeyFromObject(widget), gadget)
}

type Flag struct{ base }

func (r *Flag) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}, onChangeOf(func(gadget *api.Gadget) api.Phase { return gadget.Status.Phase })).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Flag) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	gadget, err := r.gadgetOf(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{}, nil // want `awaitchange/field: waits on the Gadget's Status.Ready`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type Search struct{ base }

func (r *Search) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}, onChangeOf(func(gadget *api.Gadget) string { return gadget.Status.ExternalID })).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Search) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	gadget, err := r.gadgetOf(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	for _, condition := range gadget.Status.Conditions {
		if condition.Type == "Ready" && condition.Status == metav1.ConditionTrue {
			return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
		}
	}
	return ctrl.Result{}, nil // want `awaitchange/field: waits on the Gadget's Status.Conditions`
}

// The watch compares the very field.
type Same struct{ base }

func (r *Same) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}, onChangeOf(func(gadget *api.Gadget) bool { return gadget.Status.Ready })).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Same) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	gadget, err := r.gadgetOf(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}
