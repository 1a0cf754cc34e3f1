// Package ownerless watches a child that has no owner, through a handler that may leave out deletions.
package ownerless

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

func namesake(object client.Object) reconcile.Request {
	return reconcile.Request{NamespacedName: client.ObjectKeyFromObject(object)}
}

func configOf(widget *api.Widget) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
}

func (b base) upsert(ctx context.Context, widget *api.Widget) error {
	config := configOf(widget)
	_, err := ctrl.CreateOrUpdate(ctx, b.Client, config, func() error {
		config.Data = map[string]string{"image": widget.Spec.Image}
		return nil
	})
	return err
}

type ByHand struct{ base }

func (r *ByHand) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.ConfigMap{}, handler.Funcs{ // want `deadwatch/deletes: .*ConfigMaps`
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) { q.Add(namesake(e.ObjectNew)) },
	}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByHand) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	wanted := configOf(widget)
	wanted.Data = map[string]string{"image": widget.Spec.Image}
	var found corev1.ConfigMap
	err := r.Get(ctx, client.ObjectKeyFromObject(wanted), &found)
	if apierrors.IsNotFound(err) {
		return ctrl.Result{}, r.Create(ctx, wanted)
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	found.Data = wanted.Data
	return ctrl.Result{}, r.Update(ctx, &found)
}

type Upserts struct{ base }

func (r *Upserts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.ConfigMap{}, handler.Funcs{ // want `deadwatch/deletes: .*ConfigMaps`
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) { q.Add(namesake(e.ObjectNew)) },
	}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Upserts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.upsert(ctx, widget)
}

// Seeds makes the ConfigMap and leaves it to its users.
type Seeds struct{ base }

func (r *Seeds) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.ConfigMap{}, handler.Funcs{
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) { q.Add(namesake(e.ObjectNew)) },
	}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Seeds) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &corev1.ConfigMap{})
	if apierrors.IsNotFound(err) {
		err = r.Create(ctx, configOf(widget))
	}
	return ctrl.Result{}, err
}

type Hears struct{ base }

func (r *Hears) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.ConfigMap{}, handler.Funcs{
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) { q.Add(namesake(e.ObjectNew)) },
		DeleteFunc: func(_ context.Context, e event.DeleteEvent, q queue) { q.Add(namesake(e.Object)) },
	}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Hears) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.upsert(ctx, widget)
}
