// Package counted waits on how many names it has picked from a list of objects.
package counted

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (b base) users(ctx context.Context, widget *api.Widget) ([]string, error) {
	var gadgets api.GadgetList
	if err := b.List(ctx, &gadgets, client.InNamespace(widget.Namespace)); err != nil {
		return nil, err
	}
	var names []string
	for _, gadget := range gadgets.Items {
		if gadget.Spec.Ref == widget.Name {
			names = append(names, gadget.Name)
		}
	}
	return names, nil
}

func (b base) release(ctx context.Context, widget *api.Widget) error {
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return b.Update(ctx, widget)
}

func (b base) publish(ctx context.Context, widget *api.Widget, names []string) error {
	return b.Create(ctx, &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name},
		Data:       map[string]string{"members": fmt.Sprint(names)},
	})
}

func referred(_ context.Context, gadget client.Object) []reconcile.Request {
	return []reconcile.Request{{NamespacedName: client.ObjectKey{Namespace: gadget.GetNamespace(), Name: gadget.(*api.Gadget).Spec.Ref}}}
}

type InUse struct{ base }

func (r *InUse) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *InUse) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	names, err := r.users(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if len(names) > 0 {
		return ctrl.Result{}, nil // want `awaitchange/object: .*Gadget`
	}
	return ctrl.Result{}, r.release(ctx, widget)
}

type Occupied struct{ base }

func (r *Occupied) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Occupied) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.MatchingLabels{"widget": widget.Name}); err != nil {
		return ctrl.Result{}, err
	}
	var left []string
	for i := range pods.Items {
		left = append(left, pods.Items[i].GetName())
	}
	if len(left) == 0 {
		return ctrl.Result{}, r.release(ctx, widget)
	}
	widget.Status.Message = fmt.Sprint("still used by ", left)
	return ctrl.Result{}, r.Status().Update(ctx, widget) // want `awaitchange/object: .*Pod`
}

type InUseWatched struct{ base }

func (r *InUseWatched) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&api.Gadget{}, handler.EnqueueRequestsFromMapFunc(referred)).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *InUseWatched) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	names, err := r.users(ctx, widget)
	if err != nil || len(names) > 0 {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, widget)
}

type TooFew struct{ base }

func (r *TooFew) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *TooFew) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	names, err := r.users(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if len(names) < int(widget.Spec.Replicas) {
		return ctrl.Result{}, nil // want `awaitchange/empty: .*Gadget`
	}
	return ctrl.Result{}, r.publish(ctx, widget, names)
}

type Enough struct{ base }

func (r *Enough) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Enough) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var nodes corev1.NodeList
	if err := r.List(ctx, &nodes); err != nil {
		return ctrl.Result{}, err
	}
	var usable []string
	for _, node := range nodes.Items {
		if !node.Spec.Unschedulable {
			usable = append(usable, node.Name)
		}
	}
	if int32(len(usable)) >= widget.Spec.Replicas {
		return ctrl.Result{}, r.publish(ctx, widget, usable)
	}
	return ctrl.Result{}, nil // want `awaitchange/empty: .*Node`
}

type TooFewPolled struct{ base }

func (r *TooFewPolled) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *TooFewPolled) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	names, err := r.users(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if len(names) < int(widget.Spec.Replicas) {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, r.publish(ctx, widget, names)
}
