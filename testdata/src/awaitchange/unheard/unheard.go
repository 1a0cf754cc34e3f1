// Package unheard has watches that look as if they announced what the pass needs.
package unheard

import (
	"context"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

// Neighbours counts pods that it does not own.
type Neighbours struct{ base }

func (r *Neighbours) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Pod{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Neighbours) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.InNamespace(widget.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	phase := api.Running
	for _, pod := range pods.Items {
		if pod.Status.PodIP == "" {
			phase = api.Pending
		}
	}
	widget.Status.Phase = phase // want `awaitchange/mirror: its status depends on the Pod's .*only the Pods that it owns`
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Picks counts only its own.
type Picks struct{ base }

func (r *Picks) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Pod{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Picks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.InNamespace(widget.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	for i := range pods.Items {
		if metav1.IsControlledBy(&pods.Items[i], widget) {
			widget.Status.ExternalID = pods.Items[i].Status.PodIP
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Selects struct{ base }

func (r *Selects) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Pod{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Selects) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.MatchingLabels{"app": widget.Name}); err != nil {
		return ctrl.Result{}, err
	}
	for _, pod := range pods.Items {
		widget.Status.ExternalID = pod.Status.PodIP
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Upserts struct{ base }

func (r *Upserts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Upserts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	web := &appsv1.Deployment{ObjectMeta: like(widget)}
	if _, err := controllerutil.CreateOrPatch(ctx, r.Client, web, func() error { return nil }); err != nil {
		return ctrl.Result{}, err
	}
	if web.Status.AvailableReplicas > 0 { // want `awaitchange/mirror: .*nothing watches Deployments`
		widget.Status.Phase = api.Running
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// WrongType maps what it takes for a Widget.
type WrongType struct{ base }

func (r *WrongType) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&api.Gadget{}, handler.EnqueueRequestsFromMapFunc(widgetsUser)).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *WrongType) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, named(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{}, nil // want `every watch on Gadgets drops that change`
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

type RightType struct{ base }

func (r *RightType) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&api.Gadget{}, handler.EnqueueRequestsFromMapFunc(gadgetsUser)).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *RightType) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, named(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

func widgetsUser(_ context.Context, object client.Object) []ctrl.Request {
	widget, ok := object.(*api.Widget)
	if !ok {
		return nil
	}
	return []ctrl.Request{{NamespacedName: named(widget)}}
}

func gadgetsUser(_ context.Context, object client.Object) (requests []ctrl.Request) {
	if gadget, ok := object.(*api.Gadget); ok {
		requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKey{Name: gadget.Spec.Ref}})
	}
	return requests
}

// Blanked compares all but what it waits for.
type Blanked struct{ base }

func (r *Blanked) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: differsBeyondStatus})).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Blanked) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{}, nil // want `every watch on Gadgets drops that change`
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

func differsBeyondStatus(e event.UpdateEvent) bool {
	before, after := e.ObjectOld.(*api.Gadget).DeepCopy(), e.ObjectNew.(*api.Gadget).DeepCopy()
	before.Status, after.Status = api.Status{}, api.Status{}
	before.ResourceVersion, after.ResourceVersion = "", ""
	before.ManagedFields, after.ManagedFields = nil, nil
	return !reflect.DeepEqual(before, after)
}

// Versioned still sees the version differ.
type Versioned struct{ base }

func (r *Versioned) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: differsAtAll})).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Versioned) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

func differsAtAll(e event.UpdateEvent) bool {
	before, after := e.ObjectOld.(*api.Gadget).DeepCopy(), e.ObjectNew.(*api.Gadget).DeepCopy()
	before.Status = after.Status
	return !reflect.DeepEqual(before, after)
}

// ByNil tells the kinds apart by an assertion's nil.
type ByNil struct{ base }

func (r *ByNil) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}).WithEventFilter(predicate.Funcs{UpdateFunc: isOfChildOrNew}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByNil) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

func isOfChildOrNew(e event.UpdateEvent) bool {
	widget, _ := e.ObjectNew.(*api.Widget)
	return widget == nil || e.ObjectOld.GetGeneration() != e.ObjectNew.GetGeneration()
}

func named(widget *api.Widget) client.ObjectKey {
	return client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}
}

func like(widget *api.Widget) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}
}

func (b *base) expose(ctx context.Context, widget *api.Widget) error {
	return client.IgnoreAlreadyExists(b.Create(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}))
}
