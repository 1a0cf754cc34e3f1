// Package othernames waits on an object of a fixed name, and watches its kind for some names.
package othernames

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func toAll(context.Context, client.Object) []reconcile.Request {
	return []reconcile.Request{{NamespacedName: client.ObjectKey{Namespace: "system", Name: "only"}}}
}

var (
	mapped        = handler.EnqueueRequestsFromMapFunc(toAll)
	onlyTheme     = builder.WithPredicates(predicate.NewPredicateFuncs(func(object client.Object) bool { return object.GetName() == "theme" }))
	themeAndProxy = builder.WithPredicates(predicate.NewPredicateFuncs(func(object client.Object) bool {
		return slices.Contains([]string{"theme", "proxy"}, object.GetName())
	}))
)

type LeftOut struct{ client.Client }

func (r *LeftOut) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&appsv1.Deployment{}, mapped, onlyTheme).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *LeftOut) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var proxy appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKey{Namespace: "system", Name: "proxy"}, &proxy); err != nil {
		return ctrl.Result{}, err
	}
	if proxy.Status.ReadyReplicas == 0 {
		return ctrl.Result{}, nil // want `awaitchange/object: .*Deployment`
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, &api.Gadget{}))
}

type Listed struct{ client.Client }

func (r *Listed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&appsv1.Deployment{}, mapped, themeAndProxy).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Listed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var proxy appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKey{Namespace: "system", Name: "proxy"}, &proxy); err != nil {
		return ctrl.Result{}, err
	}
	if proxy.Status.ReadyReplicas == 0 {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, &api.Gadget{}))
}
