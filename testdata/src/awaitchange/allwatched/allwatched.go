// Package allwatched holds passes that stop for a verdict which helpers have drawn from other objects.
package allwatched

import (
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type verdict struct{ state string }

func judge(ctx context.Context, c client.Client, widget *api.Widget) (verdict, error) {
	var gadget api.Gadget
	if err := c.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &gadget); apierrors.IsNotFound(err) {
		return verdict{"absent"}, nil
	} else if err != nil {
		return verdict{}, err
	}
	return verdict{"present"}, nil
}

func toWidgets(_ context.Context, object client.Object) []reconcile.Request {
	return []reconcile.Request{{NamespacedName: client.ObjectKeyFromObject(object)}}
}

type Watched struct{ client.Client }

func (r *Watched) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&api.Gadget{}, handler.EnqueueRequestsFromMapFunc(toWidgets)).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Watched) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	found, err := judge(ctx, r.Client, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if found.state != "present" {
		return ctrl.Result{}, nil // asked about: Watched
	}
	return ctrl.Result{}, nil
}

type Selects struct {
	client.Client
	selector labels.Selector
}

func (r *Selects) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Selects) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !r.selector.Matches(labels.Set(widget.Annotations)) {
		return ctrl.Result{}, nil // asked about: Selects
	}
	return ctrl.Result{}, r.Update(ctx, &corev1.Service{})
}

type Unwatched struct{ client.Client }

func (r *Unwatched) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unwatched) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	found, err := judge(ctx, r.Client, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if found.state != "present" {
		return ctrl.Result{}, nil // asked about: Unwatched
	}
	return ctrl.Result{}, nil
}

type Remembers struct {
	client.Client
	seen sync.Map
}

func (r *Remembers) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Remembers) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, isSeen := r.seen.Load(widget.Spec.Ref); !isSeen {
		return ctrl.Result{}, nil // asked about: Remembers
	}
	return ctrl.Result{}, r.Update(ctx, &corev1.Service{})
}
