// Package referrers watches a kind for the objects that users name, and makes some of its own.
package referrers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
}

func (r *base) keep(ctx context.Context, widget *api.Widget, name string) error {
	token := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, token, func() error { // want `unwatchedchild/unwatched: the Widget controls Secrets while only those that a spec names are watched`
		return ctrl.SetControllerReference(widget, token, r.Scheme())
	})
	return err
}

func (r *base) scan(ctx context.Context, object client.Object) (requests []ctrl.Request) {
	var widgets api.WidgetList
	_ = r.List(ctx, &widgets, client.InNamespace(object.GetNamespace()))
	for _, widget := range widgets.Items {
		if widget.Spec.Ref == object.GetName() {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&widget)})
		}
	}
	return requests
}

type Scans struct{ base }

func (r *Scans) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(r.scan)).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Scans) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.keep(ctx, widget, widget.Name+"-token")
}

type Indexes struct{ base }

func (r *Indexes) Setup(mgr ctrl.Manager) error {
	ref := func(object client.Object) []string { return []string{object.(*api.Widget).Spec.Ref} }
	if err := mgr.GetFieldIndexer().IndexField(context.Background(), &api.Widget{}, "ref", ref); err != nil {
		return err
	}
	find := func(ctx context.Context, object client.Object) (requests []ctrl.Request) {
		var widgets api.WidgetList
		_ = r.List(ctx, &widgets, client.MatchingFields{"ref": object.GetName()})
		for _, widget := range widgets.Items {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&widget)})
		}
		return requests
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(find)).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Indexes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: "rendered"}}
	_, err := controllerutil.CreateOrPatch(ctx, r.Client, settings, func() error { return nil }) // want `unwatchedchild/unowned: the Widget makes ConfigMaps while only those`
	return ctrl.Result{}, err
}

func (r *base) keepQuietly(ctx context.Context, widget *api.Widget, name string) error {
	token := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, token, func() error { return nil })
	return err
}

// Named makes the very Secret that the spec names.
type Named struct{ base }

func (r *Named) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(r.scan)).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Named) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.keepQuietly(ctx, widget, widget.Spec.Ref)
}

func (r *base) scanWidely(ctx context.Context, object client.Object) (requests []ctrl.Request) {
	var widgets api.WidgetList
	_ = r.List(ctx, &widgets)
	for _, widget := range widgets.Items {
		if widget.Spec.Ref == object.GetName() || widget.Name+"-token" == object.GetName() {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&widget)})
		}
	}
	return requests
}

// Widely knows its own Secrets too.
type Widely struct{ base }

func (r *Widely) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(r.scanWidely)).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Widely) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.keepQuietly(ctx, widget, widget.Name+"-token")
}
