// Package arrivals saves the absence of a user's object, and watches its kind for all but the creation.
package arrivals

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (b base) users(ctx context.Context, object client.Object) []reconcile.Request {
	var widgets api.WidgetList
	if err := b.List(ctx, &widgets, client.MatchingFields{"spec.ref": object.GetName()}); err != nil {
		return nil
	}
	var requests []reconcile.Request
	for i := range widgets.Items {
		requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&widgets.Items[i])})
	}
	return requests
}

func ref(widget *api.Widget) client.ObjectKey {
	return client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}
}

var noCreations = predicate.Funcs{CreateFunc: func(event.CreateEvent) bool { return false }}

type Flag struct{ base }

func (r *Flag) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(r.users), builder.WithPredicates(noCreations)).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Flag) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Get(ctx, ref(widget), &corev1.Secret{}) // want `unwatchedchild/input: .* Secrets whose creation every watch drops`
	if client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = err == nil
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Default struct{ base }

func (r *Default) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(r.users)).WithEventFilter(predicate.Funcs{CreateFunc: isWidget}).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Default) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var settings corev1.ConfigMap
	if err := r.Get(ctx, ref(widget), &settings); client.IgnoreNotFound(err) != nil { // want `unwatchedchild/input: .* ConfigMaps whose creation every watch drops`
		return ctrl.Result{}, err
	}
	widget.Status.Message = settings.Data["greeting"]
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func isWidget(created event.CreateEvent) bool {
	_, ok := created.Object.(*api.Widget)
	return ok
}

type Admits struct{ base }

func (r *Admits) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(r.users)).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Admits) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Get(ctx, ref(widget), &corev1.Secret{})
	if client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = err == nil
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Fails is retried until the Secret is there.
type Fails struct{ base }

func (r *Fails) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(r.users), builder.WithPredicates(noCreations)).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Fails) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, ref(widget), &corev1.Secret{}); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
