// Package release keeps finalizers on until something else is gone.
package release

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type OncePodsAreGone struct{ client.Client }

func (r *OncePodsAreGone) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.MatchingLabels{"widget": widget.Name}); err != nil {
		return ctrl.Result{}, err
	}
	if len(pods.Items) == 0 {
		controllerutil.RemoveFinalizer(widget, api.Finalizer)
	}
	return ctrl.Result{}, r.Update(ctx, widget) // want `awaitchange/object: waits while the Pod still exists`
}

type OnceMachineIsOff struct {
	client.Client
	cloud *cloud.Client
}

func (r *OnceMachineIsOff) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !widget.DeletionTimestamp.IsZero() {
		machine, err := r.cloud.Describe(ctx, widget.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		if machine.State == "off" && controllerutil.RemoveFinalizer(widget, api.Finalizer) {
			if err := r.Update(ctx, widget); err != nil {
				return ctrl.Result{}, err
			}
		}
	}
	return ctrl.Result{}, nil // want `awaitchange/external: waits on the state that Describe reports`
}

// WhileInUse stays for as long as a Gadget refers to it.
type WhileInUse struct{ client.Client }

func (r *WhileInUse) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var gadgets api.GadgetList
	if err := r.List(ctx, &gadgets); err != nil {
		return ctrl.Result{}, err
	}
	for _, gadget := range gadgets.Items {
		if gadget.Spec.Ref == widget.Name {
			return ctrl.Result{}, nil // want `awaitchange/object: waits while the Gadget still exists`
		}
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type WhileMounted struct{ client.Client }

func (r *WhileMounted) isMounted(ctx context.Context, widget *api.Widget) (bool, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return false, err
	}
	for i := range pods.Items {
		if widget.GetName() != pods.Items[i].Spec.ServiceAccountName {
			continue
		}
		return true, nil
	}
	return false, nil
}

func (r *WhileMounted) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if isMounted, err := r.isMounted(ctx, widget); err != nil {
		return ctrl.Result{}, err
	} else if isMounted {
		return ctrl.Result{}, nil // want `awaitchange/object: waits while the Pod still exists`
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func Setup(mgr ctrl.Manager, machines *cloud.Client) error {
	c := mgr.GetClient()
	return errors.Join(
		ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(c, &WhileInUse{c})),
		ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(c, &WhileMounted{c})),
		ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(c, &OncePodsAreGone{c})),
		ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(c, &OnceMachineIsOff{c, machines})),
	)
}
