// Package members holds waits for the members of a list, and for an object whose absence leaves a blank.
package members

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type ByPredicate struct{ client.Client }

func (r *ByPredicate) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByPredicate) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.InNamespace(widget.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	if slices.ContainsFunc(pods.Items, func(p corev1.Pod) bool { return p.Status.PodIP == "" }) {
		return ctrl.Result{}, nil // want `awaitchange/object`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type ForOne struct{ client.Client }

func (r *ForOne) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ForOne) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var l api.GadgetList
	if err := r.List(ctx, &l, client.MatchingFields{"ref": widget.Name}); err != nil {
		return ctrl.Result{}, err
	}
	if len(l.Items) != 1 {
		return ctrl.Result{}, nil // want `awaitchange/empty`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type CountsUsers struct{ client.Client }

func (r *CountsUsers) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *CountsUsers) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !widget.DeletionTimestamp.IsZero() {
		var l api.GadgetList
		if err := r.List(ctx, &l, client.InNamespace(widget.Namespace)); err != nil {
			return ctrl.Result{}, err
		}
		users := 0
		for _, g := range l.Items {
			if g.Spec.Ref == widget.Name {
				users++
			}
		}
		if users > 0 {
			return ctrl.Result{}, nil // want `awaitchange/object`
		}
		controllerutil.RemoveFinalizer(widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

type UsedByPeer struct{ client.Client }

func (r *UsedByPeer) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *UsedByPeer) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !widget.DeletionTimestamp.IsZero() {
		var l api.WidgetList
		if err := r.List(ctx, &l, client.InNamespace(widget.Namespace)); err != nil {
			return ctrl.Result{}, err
		}
		for _, g := range l.Items {
			if g.Name != widget.Name && g.Spec.Ref == widget.Name {
				return ctrl.Result{}, nil // want `awaitchange/object`
			}
		}
		controllerutil.RemoveFinalizer(widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

type FindsBlank struct{ client.Client }

func (r *FindsBlank) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *FindsBlank) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var s corev1.ConfigMap
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Name + "-config"}, &s); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	if s.Name == "" {
		return ctrl.Result{}, nil // want `awaitchange/object`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}
