// Package handmade sends the reconciled object by a request that it puts together itself.
package handmade

import (
	"context"

	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
	rest rest.Interface
}

type Plain struct{ base }

func (r *Plain) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Plain) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = true
	return ctrl.Result{}, r.rest.Put().Resource("widgets").Name(widget.Name).Body(widget).Do(ctx).Error() // want `Status.Ready`
}

type SpecWithStatus struct{ base }

func (r *SpecWithStatus) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SpecWithStatus) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Spec.Paused = true
	return ctrl.Result{}, r.rest.Put().Resource("widgets").Name(widget.Name).SubResource("status").Body(widget).Do(ctx).Error() // want `Spec.Paused`
}

type Status struct{ base }

func (r *Status) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Status) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = true
	return ctrl.Result{}, r.rest.Put().Resource("widgets").Name(widget.Name).SubResource("status").Body(widget).Do(ctx).Error()
}

// Other goes to a subresource that may store anything.
type Other struct{ base }

func (r *Other) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Other) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = true
	return ctrl.Result{}, r.rest.Put().Resource("widgets").Name(widget.Name).SubResource("approval").Body(widget).Do(ctx).Error()
}
