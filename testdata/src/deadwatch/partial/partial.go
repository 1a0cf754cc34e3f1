// Package partial compares fewer fields of a spec than the pass reads.
package partial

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

func (r *base) render(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	settings := &corev1.ConfigMap{Data: map[string]string{"image": widget.Spec.Image}}
	if widget.Spec.Paused {
		settings.Data["mode"] = "paused"
	}
	return ctrl.Result{}, r.Update(ctx, settings)
}

func imageChanged(e event.UpdateEvent) bool {
	return e.ObjectOld.(*api.Widget).Spec.Image != e.ObjectNew.(*api.Widget).Spec.Image
}

type OnlyImage struct{ base }

func (r *OnlyImage) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: imageChanged})). // want `deadwatch/partial: .* the pass reads Spec.Paused too`
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OnlyImage) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return r.render(ctx, widget)
}

type Both struct{ base }

func (r *Both) Setup(mgr ctrl.Manager) error {
	either := func(e event.UpdateEvent) bool {
		return imageChanged(e) || e.ObjectOld.(*api.Widget).Spec.Paused != e.ObjectNew.(*api.Widget).Spec.Paused
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: either})).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Both) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return r.render(ctx, widget)
}

type SharesFilter struct{ base }

func (r *SharesFilter) Setup(mgr ctrl.Manager) error {
	ofWidgets := func(e event.UpdateEvent) bool {
		_, isWidget := e.ObjectNew.(*api.Widget)
		return isWidget
	}
	toWidget := func(_ context.Context, secret client.Object) []ctrl.Request {
		return []ctrl.Request{{NamespacedName: client.ObjectKeyFromObject(secret)}}
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.ConfigMap{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(toWidget)).
		WithEventFilter(predicate.Funcs{UpdateFunc: ofWidgets}). // want `deadwatch/silenced: .* drops each update of Secrets`
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SharesFilter) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &secret); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, &corev1.ConfigMap{BinaryData: secret.Data})
}
