// Package recorded holds passes that test the state which they have noted of another system.
package recorded

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

func isOver(state string) bool { return state == "halted" || state == "serving" }

type AsksHelper struct {
	client.Client
	cloud *cloud.Client
}

func (r *AsksHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AsksHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !isOver(widget.Status.Message) {
		machine, err := r.cloud.Describe(ctx, widget.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.Message = machine.State
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `awaitchange/external`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type Compares struct {
	client.Client
	cloud *cloud.Client
}

func (r *Compares) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Compares) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == "copying" {
		machine, err := r.cloud.Describe(ctx, widget.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		if phase := api.Phase(machine.State); phase != widget.Status.Phase {
			widget.Status.Phase = phase
			if err := r.Status().Update(ctx, widget); err != nil {
				return ctrl.Result{}, err
			}
		}
		return ctrl.Result{}, nil // want `awaitchange/external`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type Polls struct {
	client.Client
	cloud *cloud.Client
}

func (r *Polls) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Polls) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !isOver(widget.Status.Message) {
		machine, err := r.cloud.Describe(ctx, widget.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.Message = machine.State
		return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

// LooksUp notes an id once, and that write brings the next pass.
type LooksUp struct {
	client.Client
	cloud *cloud.Client
}

func (r *LooksUp) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *LooksUp) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ExternalID == "" {
		machine, err := r.cloud.Describe(ctx, widget.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.ExternalID = machine.ID
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}
