// Package predicates drops events by label.
package predicates

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

func isTier(tier string) predicate.Predicate {
	return predicate.NewPredicateFuncs(func(object client.Object) bool {
		return object.GetLabels()["tier"] == tier && object.GetNamespace() != ""
	})
}

func isManaged(object client.Object) bool {
	_, ok := object.GetLabels()["managed"]
	return ok
}

type Library struct{ client.Client }

func (r *Library) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "widgets", "tier": "web"}}} // want `the watch's predicate selects Secrets by app=gadgets`
	if err := ctrl.SetControllerReference(widget, secret, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, secret)
}

func (r *Library) SetupWithManager(mgr ctrl.Manager) error {
	mine, _ := predicate.LabelSelectorPredicate(metav1.LabelSelector{MatchLabels: map[string]string{"app": "gadgets"}})
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Secret{}, builder.WithPredicates(mine)).
		Complete(r)
}

type Comparison struct{ client.Client }

func (r *Comparison) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "widgets", "tier": "web"}}} // want `by tier=db`
	if err := ctrl.SetControllerReference(widget, secret, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, secret)
}

func (r *Comparison) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Secret{}, builder.WithPredicates(isTier("db"))).
		Complete(r)
}

type Presence struct{ client.Client }

func (r *Presence) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "widgets", "tier": "web"}}} // want `without the label managed`
	if err := ctrl.SetControllerReference(widget, secret, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, secret)
}

func (r *Presence) SetupWithManager(mgr ctrl.Manager) error {
	managed := predicate.Funcs{
		CreateFunc: func(e event.CreateEvent) bool { return isManaged(e.Object) },
		UpdateFunc: func(e event.UpdateEvent) bool { return isManaged(e.ObjectNew) },
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Secret{}, builder.WithPredicates(managed)).
		Complete(r)
}

type Matching struct{ client.Client }

func (r *Matching) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "widgets", "tier": "web"}}}
	if err := ctrl.SetControllerReference(widget, secret, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, secret)
}

func (r *Matching) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Secret{}, builder.WithPredicates(isTier("web"))).
		Complete(r)
}

type Either struct{ client.Client }

func (r *Either) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "widgets", "tier": "web"}}}
	if err := ctrl.SetControllerReference(widget, secret, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, secret)
}

func (r *Either) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Secret{}, builder.WithPredicates(predicate.Or(isTier("db"), isTier("web")))).
		Complete(r)
}

type SecondWatch struct{ client.Client }

func (r *SecondWatch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "widgets", "tier": "web"}}}
	if err := ctrl.SetControllerReference(widget, secret, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, secret)
}

func (r *SecondWatch) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Secret{}, builder.WithPredicates(isTier("db"))).
		Owns(&corev1.Secret{}, builder.WithPredicates(isTier("web"))).
		Complete(r)
}

type SuppliedByUsers struct{ client.Client }

func (r *SuppliedByUsers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "widgets", "tier": "web"}}}
	if err := ctrl.SetControllerReference(widget, secret, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, secret)
}

func (r *SuppliedByUsers) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.Secret{}, referrers(mgr.GetClient()), builder.WithPredicates(isTier("db"))).
		Complete(r)
}

func referrers(reader client.Reader) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, object client.Object) (requests []ctrl.Request) {
		widgets := &api.WidgetList{}
		_ = reader.List(ctx, widgets, client.MatchingFields{"spec.ref": object.GetName()})
		for _, widget := range widgets.Items {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&widget)})
		}
		return requests
	})
}
