// Package aliased saves the status only if it differs from a snapshot, which may be the object itself.
package aliased

import (
	"context"
	"reflect"

	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

type Pointer struct{ base }

func (r *Pointer) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Pointer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := &widget.Status
	widget.Status.Phase = api.Running
	if !reflect.DeepEqual(before, &widget.Status) { // want `loststatus/aliased: both sides of this comparison are the same Widget`
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

type Dereferenced struct{ base }

func (r *Dereferenced) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Dereferenced) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := &widget.Status
	widget.Status.Phase = api.Running
	if !reflect.DeepEqual(*before, widget.Status) { // want `loststatus/aliased`
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

type Alias struct{ base }

func (r *Alias) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Alias) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := widget
	widget.Status.Ready = true
	if equality.Semantic.DeepEqual(before.Status, widget.Status) { // want `loststatus/aliased`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type InHelper struct{ base }

func (r *InHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *InHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := widget
	widget.Status.Ready = true
	return ctrl.Result{}, r.save(ctx, before, widget)
}

func (r *InHelper) save(ctx context.Context, before, after *api.Widget) error {
	if equality.Semantic.DeepEqual(before, after) { // want `loststatus/aliased`
		return nil
	}
	return r.Status().Update(ctx, after)
}

type DeepCopied struct{ base }

func (r *DeepCopied) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *DeepCopied) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := widget.DeepCopy()
	widget.Status.Ready = true
	if equality.Semantic.DeepEqual(before.Status, widget.Status) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// StatusCopied copies the struct, which is enough for a field that holds no reference.
type StatusCopied struct{ base }

func (r *StatusCopied) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *StatusCopied) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := widget.Status
	widget.Status.Phase = api.Running
	if !reflect.DeepEqual(before, widget.Status) {
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

type ObjectCopied struct{ base }

func (r *ObjectCopied) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *ObjectCopied) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := *widget
	widget.Status.Phase = api.Running
	if !reflect.DeepEqual(&before.Status, &widget.Status) {
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

type Whole struct{ base }

func (r *Whole) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Whole) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	before := widget
	widget.Status.Phase = api.Running
	if !reflect.DeepEqual(before, widget) { // want `loststatus/aliased`
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}
