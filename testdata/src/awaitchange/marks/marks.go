// Package marks waits for a label or an annotation on another object.
package marks

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

func toWidgets(_ context.Context, changed client.Object) []reconcile.Request {
	return []reconcile.Request{{NamespacedName: client.ObjectKeyFromObject(changed)}}
}

// Filtered has a watch that drops the annotation.
type Filtered struct {
	client.Client
	cloud *cloud.Client
}

func (r *Filtered) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&api.Gadget{}, handler.EnqueueRequestsFromMapFunc(toWidgets), builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Filtered) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	id, isKnown := gadget.Annotations["machine"]
	if !isKnown {
		return ctrl.Result{}, nil // want `waits on the Gadget's Annotations.machine., but every watch on Gadgets drops that change`
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, id, widget.Spec.Replicas)
}

// Watched hears of it.
type Watched struct {
	client.Client
	cloud *cloud.Client
}

func (r *Watched) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&api.Gadget{}, handler.EnqueueRequestsFromMapFunc(toWidgets)).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Watched) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	id, isKnown := gadget.Annotations["machine"]
	if !isKnown {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, id, widget.Spec.Replicas)
}

// Approved goes on only once someone has labelled its request.
type Approved struct{ client.Client }

func (r *Approved) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.ConfigMap{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Approved) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var request corev1.ConfigMap
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &request); err != nil {
		return ctrl.Result{}, err
	}
	if request.Labels["approved"] != "true" {
		return ctrl.Result{}, nil // want `waits on the ConfigMap's Labels.approved., but only the ConfigMaps that it owns are watched`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

// OnlyOurs leaves alone what others have made.
type OnlyOurs struct{ client.Client }

func (r *OnlyOurs) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Service{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OnlyOurs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var old corev1.Service
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Name}, &old); err != nil {
		return ctrl.Result{}, err
	}
	if old.Labels["managed"] != "true" {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Delete(ctx, &old)
}
