// Package astray has watches whose events never reach the object that they are for.
package astray

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var config corev1.ConfigMap
	return ctrl.Result{}, client.IgnoreNotFound(r.Get(ctx, req.NamespacedName, &config))
}

func byName(_ context.Context, object client.Object) []ctrl.Request {
	return []ctrl.Request{{NamespacedName: types.NamespacedName{Name: object.GetName()}}}
}

func byLabels(_ context.Context, object client.Object) (requests []ctrl.Request) {
	for _, name := range object.GetLabels() {
		requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKey{Name: name}})
	}
	return requests
}

func byKey(_ context.Context, object client.Object) []ctrl.Request {
	return []ctrl.Request{{NamespacedName: client.ObjectKeyFromObject(object)}}
}

func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).
		Watches(&corev1.Node{}, handler.EnqueueRequestsFromMapFunc(byName)).  // want `deadwatch/namespace: .* on Nodes makes requests with no namespace, so they name no ConfigMap`
		Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(byLabels)). // want `deadwatch/namespace`
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(byKey)).
		Complete(r)
}

type OfNodes struct{ client.Client }

func (r *OfNodes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var node corev1.Node
	return ctrl.Result{}, client.IgnoreNotFound(r.Get(ctx, req.NamespacedName, &node))
}

func (r *OfNodes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}).Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(byName)).Complete(r)
}

type OfWidgets struct{ client.Client }

func (r *OfWidgets) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Paused {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

func (r *OfWidgets) Inverted(mgr ctrl.Manager) error {
	isSame := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool { return e.ObjectOld.GetGeneration() == e.ObjectNew.GetGeneration() }}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		WithEventFilter(isSame). // want `deadwatch/inverted`
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}
