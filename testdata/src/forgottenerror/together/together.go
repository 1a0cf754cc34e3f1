// Package together drops several errors in one pass, of which a later save makes up for only one.
package together

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (r *base) save(ctx context.Context, widget *api.Widget) error {
	widget.Status.Phase = api.Running
	return r.Status().Update(ctx, widget)
}

func (r *base) lookUp(ctx context.Context) error { return r.List(ctx, &corev1.PodList{}) }

type UpdatesService struct{ base }

func (r *UpdatesService) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *UpdatesService) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.save(ctx, widget); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "the last save sends this too")
	}
	if err := r.lookUp(ctx); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Update(ctx, &corev1.Service{}); err != nil { // want `the error of the Update of the Service is only logged`
		ctrl.LoggerFrom(ctx).Error(err, "updating")
	}
	return ctrl.Result{}, r.save(ctx, widget)
}

type ListsSteps struct{ base }

func (r *ListsSteps) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *base) grant(ctx context.Context) error {
	if err := r.Create(ctx, &corev1.ServiceAccount{}); err != nil { // want `the error of the Create of the ServiceAccount is only logged`
		ctrl.LoggerFrom(ctx).Error(err, "granting")
	}
	return nil
}

func (r *ListsSteps) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.save(ctx, widget); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "the last save sends this too")
	}
	for _, step := range []func(context.Context) error{r.lookUp, r.grant} {
		if err := step(ctx); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.save(ctx, widget)
}
