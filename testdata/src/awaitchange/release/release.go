// Package release keeps finalizers on with no return of their own for the wait.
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

func Setup(mgr ctrl.Manager, machines *cloud.Client) error {
	c := mgr.GetClient()
	return errors.Join(
		ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(c, &OncePodsAreGone{c})),
		ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(c, &OnceMachineIsOff{c, machines})),
	)
}
