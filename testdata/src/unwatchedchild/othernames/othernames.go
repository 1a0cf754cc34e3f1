// Package othernames reads an object of a fixed name, and watches its kind for some names.
package othernames

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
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
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.ConfigMap{}, mapped, onlyTheme).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *LeftOut) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var proxy corev1.ConfigMap
	if err := r.Get(ctx, client.ObjectKey{Namespace: "system", Name: "proxy"}, &proxy); err != nil { // want `unwatchedchild/input: .*ConfigMaps named "proxy", while only others are watched`
		return ctrl.Result{}, err
	}
	widget.Status.Message = proxy.Data["url"]
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Listed struct{ client.Client }

func (r *Listed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.ConfigMap{}, mapped, themeAndProxy).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Listed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var proxy corev1.ConfigMap
	if err := r.Get(ctx, client.ObjectKey{Namespace: "system", Name: "proxy"}, &proxy); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Message = proxy.Data["url"]
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Configured struct {
	client.Client
	name string
}

func (r *Configured) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.ConfigMap{}, mapped, builder.WithPredicates(predicate.NewPredicateFuncs(r.isWanted))).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Configured) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var proxy corev1.ConfigMap
	if err := r.Get(ctx, client.ObjectKey{Namespace: "system", Name: "proxy"}, &proxy); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Message = proxy.Data["url"]
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Configured) isWanted(object client.Object) bool { return object.GetName() == r.name }

type BesideChild struct{ client.Client }

func (r *BesideChild) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.ConfigMap{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *BesideChild) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var proxy corev1.ConfigMap
	if err := r.Get(ctx, client.ObjectKey{Namespace: "system", Name: "proxy"}, &proxy); err != nil { // want `ConfigMaps that it does not own`
		return ctrl.Result{}, err
	}
	own := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}, Data: proxy.Data}
	if err := controllerutil.SetControllerReference(widget, own, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, own))
}
