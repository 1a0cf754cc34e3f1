// Package builders wires reconcilers through the builder.
package builders

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"example.com/fixtures/src/api"
)

func toOwners(context.Context, client.Object) []ctrl.Request { return []ctrl.Request{{}} }

type Chain struct{ client.Client }

func (r *Chain) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &api.Widget{})
}

// wired: widget Chain.Reconcile Widget: for Widget (no status), owns Pod, watches Gadget, watches Secret
func (r *Chain) Setup(mgr ctrl.Manager, withSecrets bool) error {
	b := ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Owns(&corev1.Pod{})
	b.Watches(&api.Gadget{}, &handler.EnqueueRequestForObject{})
	if withSecrets {
		b = b.Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(toOwners))
	}
	return b.Complete(r)
}

type Twice struct{ client.Client }

func (r *Twice) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &api.Widget{})
}

// wired: near Twice.Reconcile Widget: for Widget
func (r *Twice) SetupNear(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Named("near").For(&api.Widget{}).Complete(r)
}

// wired: far Twice.Reconcile Widget: for Widget, owns Pod
func (r *Twice) SetupFar(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Named("far").For(&api.Widget{}).Owns(&corev1.Pod{}).Complete(r)
}

type Late struct{ client.Client }

func (r *Late) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &api.Widget{})
}

type watcher interface{ Watch(source.Source) error }

// wired: widget Late.Reconcile Widget: for Widget (no status), watches Node
func (r *Late) Setup(mgr ctrl.Manager) error {
	c, err := ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Build(r)
	if err != nil {
		return err
	}
	return watchNodes(mgr, c)
}

func watchNodes(mgr ctrl.Manager, w watcher) error {
	return w.Watch(source.Kind[client.Object](mgr.GetCache(), &corev1.Node{}, handler.EnqueueRequestsFromMapFunc(toOwners)))
}

type Named struct{ client.Client }

func (r *Named) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &api.Widget{})
}

// wired: widget Named.Reconcile Widget: for Widget, owns Secret, owns Route, owns Service
func (r *Named) Setup(mgr ctrl.Manager) error {
	secret := &metav1.PartialObjectMetadata{}
	secret.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Secret"))
	route := &unstructured.Unstructured{}
	route.SetGroupVersionKind(schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "Route"})
	service := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Service"}}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(secret).Owns(route).Owns(service).Complete(r)
}

type Unnamed struct{ client.Client }

func (r *Unnamed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &api.Widget{})
}

// wired: widget Unnamed.Reconcile Widget: for Widget, owns Unstructured, unresolved
func (r *Unnamed) Setup(mgr ctrl.Manager, kind schema.GroupVersionKind) error {
	child := &unstructured.Unstructured{}
	child.SetGroupVersionKind(kind)
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(child).Complete(r)
}

type Sources struct{ client.Client }

func (r *Sources) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &api.Widget{})
}

// wired: sources Sources.Reconcile Widget: for Widget, source
func (r *Sources) Setup(mgr ctrl.Manager, events chan event.GenericEvent) error {
	c, err := controller.New("sources", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	for _, src := range []source.Source{
		source.Kind[client.Object](mgr.GetCache(), &api.Widget{}, &handler.EnqueueRequestForObject{}),
		source.Channel(events, &handler.EnqueueRequestForObject{}),
	} {
		if err := c.Watch(src); err != nil {
			return err
		}
	}
	return nil
}

// wired: widget Unwired.Reconcile Widget: unresolved
type Unwired struct{ client.Client }

func (r *Unwired) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &api.Widget{})
}
