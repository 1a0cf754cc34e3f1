// Package indexes looks objects up in field indexes.
package indexes

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"example.com/fixtures/src/api"
)

type Reconciler struct{ client.Client }

const byRef = "spec.ref"

func (*Reconciler) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func bareRef(object client.Object) []string { return []string{object.GetName()} }

func qualifiedRef(object client.Object) []string {
	widget := object.(*api.Widget)
	return []string{fmt.Sprintf("%s/%s", widget.Namespace, widget.Spec.Ref)}
}

func requestsFor(widgets *api.WidgetList) (requests []ctrl.Request) {
	for i := range widgets.Items {
		requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&widgets.Items[i])})
	}
	return requests
}

func (r *Reconciler) wire(mgr ctrl.Manager, index client.IndexerFunc, find handler.MapFunc) error {
	if err := mgr.GetFieldIndexer().IndexField(context.Background(), &api.Widget{}, byRef, index); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(find)).Complete(r)
}

func (r *Reconciler) AsksForName(mgr ctrl.Manager) error {
	return r.wire(mgr, qualifiedRef, func(ctx context.Context, secret client.Object) []ctrl.Request {
		var widgets api.WidgetList
		_ = r.List(ctx, &widgets, client.MatchingFields{byRef: secret.GetName()}) // want `deadwatch/index: asks the index for a bare name, but each key in it is namespace/name`
		return requestsFor(&widgets)
	})
}

func (r *Reconciler) AsksForKey(mgr ctrl.Manager) error {
	return r.wire(mgr, bareRef, func(ctx context.Context, secret client.Object) []ctrl.Request {
		var widgets api.WidgetList
		selector := fields.OneTermEqualSelector(byRef, client.ObjectKeyFromObject(secret).String())
		_ = r.List(ctx, &widgets, &client.ListOptions{FieldSelector: selector}) // want `deadwatch/index: asks the index for namespace/name`
		return requestsFor(&widgets)
	})
}

func (r *Reconciler) BothQualified(mgr ctrl.Manager) error {
	return r.wire(mgr, qualifiedRef, r.byKey)
}

// AsWritten indexes what the user wrote, which may have a slash in it.
func (r *Reconciler) AsWritten(mgr ctrl.Manager) error {
	return r.wire(mgr, func(object client.Object) []string { return []string{object.(*api.Widget).Spec.Ref} }, r.byKey)
}

func (r *Reconciler) EitherWay(mgr ctrl.Manager) error {
	return r.wire(mgr, func(object client.Object) []string { return append(bareRef(object), qualifiedRef(object)...) }, r.byKey)
}

func (r *Reconciler) byKey(ctx context.Context, secret client.Object) []ctrl.Request {
	var widgets api.WidgetList
	_ = r.List(ctx, &widgets, client.MatchingFields{byRef: secret.GetNamespace() + "/" + secret.GetName()})
	return requestsFor(&widgets)
}
