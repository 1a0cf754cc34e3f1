// Package transitions waits behind predicates that let one transition through.
package transitions

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (r *base) isServing(ctx context.Context, widget *api.Widget) (bool, error) {
	var web appsv1.Deployment
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &web)
	return web.Status.ReadyReplicas > 0, err
}

var onResume = builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	before, after := e.ObjectOld.(*appsv1.Deployment), e.ObjectNew.(*appsv1.Deployment)
	return before.Spec.Paused && !after.Spec.Paused
}})

var onReady = builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	before, after := e.ObjectOld.(*appsv1.Deployment), e.ObjectNew.(*appsv1.Deployment)
	return before.Status.ReadyReplicas == 0 && after.Status.ReadyReplicas != 0
}})

type Deaf struct{ base }

func (r *Deaf) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&appsv1.Deployment{}, onResume).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Deaf) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	isServing, err := r.isServing(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !isServing {
		return ctrl.Result{}, nil // want `awaitchange/object: .* every watch on Deployments drops that change`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type Hearing struct{ base }

func (r *Hearing) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&appsv1.Deployment{}, onReady).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Hearing) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	isServing, err := r.isServing(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !isServing {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}
