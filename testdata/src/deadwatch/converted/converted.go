// Package converted reads the status of objects that it lists unstructured, by a kind from the spec.
package converted

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func toWidget(_ context.Context, object client.Object) []reconcile.Request {
	return []reconcile.Request{{NamespacedName: client.ObjectKey{Namespace: object.GetNamespace(), Name: object.GetLabels()["widget"]}}}
}

var (
	mapped   = handler.EnqueueRequestsFromMapFunc(toWidget)
	specOnly = builder.WithPredicates(predicate.GenerationChangedPredicate{})
)

func isReady(part *unstructured.Unstructured) bool {
	var set appsv1.StatefulSet
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(part.Object, &set)
	return err == nil && set.Status.ReadyReplicas > 0
}

func summarize(ctx context.Context, c client.Client, widget *api.Widget) error {
	var parts unstructured.UnstructuredList
	parts.SetGroupVersionKind(schema.FromAPIVersionAndKind("apps/v1", widget.Spec.Ref))
	if err := c.List(ctx, &parts, client.MatchingLabels{"widget": widget.Name}); err != nil {
		return err
	}
	widget.Status.Ready = true
	for i := range parts.Items {
		widget.Status.Ready = isReady(&parts.Items[i]) && widget.Status.Ready
	}
	return c.Status().Update(ctx, widget)
}

type Read struct{ client.Client }

func (r *Read) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&appsv1.StatefulSet{}, mapped, specOnly).Complete(reconcile.AsReconciler(mgr.GetClient(), r)) // want `deadwatch/generation: .*status of StatefulSets`
}

func (r *Read) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, summarize(ctx, r.Client, widget)
}

type Unread struct{ client.Client }

func (r *Unread) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&appsv1.DaemonSet{}, mapped, specOnly).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unread) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, summarize(ctx, r.Client, widget)
}
