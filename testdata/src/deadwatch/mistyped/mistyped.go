// Package mistyped gives watches the handlers of other kinds.
package mistyped

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"example.com/fixtures/src/api"
)

type Reconciler struct{}

func (*Reconciler) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func forSecret(_ context.Context, object client.Object) []ctrl.Request {
	secret, ok := object.(*corev1.Secret)
	if !ok {
		return nil
	}
	return []ctrl.Request{{NamespacedName: client.ObjectKeyFromObject(secret)}}
}

func forEither(_ context.Context, object client.Object) []ctrl.Request {
	switch object.(type) {
	case *corev1.Secret, *corev1.Service:
		return []ctrl.Request{{NamespacedName: client.ObjectKeyFromObject(object)}}
	}
	return nil
}

func onNewPod(_ context.Context, e event.CreateEvent, queue workqueue.TypedRateLimitingInterface[ctrl.Request]) {
	if pod, ok := e.Object.(*corev1.Pod); ok {
		queue.Add(ctrl.Request{NamespacedName: client.ObjectKeyFromObject(pod)})
	}
}

func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(forSecret)).
		Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(forSecret)). // want `deadwatch/mistyped: this watch is on ConfigMaps, but its handler goes on only with Secrets`
		Watches(&corev1.Service{}, handler.EnqueueRequestsFromMapFunc(forEither)).
		Watches(&corev1.Pod{}, handler.Funcs{CreateFunc: onNewPod}).
		Watches(&corev1.Node{}, handler.Funcs{CreateFunc: onNewPod}). // want `deadwatch/mistyped: this watch is on Nodes, but its handler goes on only with Pods`
		Complete(r)
}
