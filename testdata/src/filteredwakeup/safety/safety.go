// Package safety shows which fixes are safe, unsafe or not offered.
package safety

import (
	"context"
	"sync"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

// Patches writes the object that the rest of the pass uses.
type Patches struct{ client.Client }

func (r *Patches) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		base := widget.DeepCopy()
		controllerutil.AddFinalizer(widget, api.Finalizer)
		ctrl.LoggerFrom(ctx).Info("adding the finalizer")
		return ctrl.Result{}, r.Patch(ctx, widget, client.MergeFrom(base)) // want `fix: safe`
	}
	return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
}

func (r *Patches) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}

// Unlocks would unlock twice.
type Unlocks struct {
	client.Client
	guard sync.RWMutex
}

func (r *Unlocks) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.guard.RLock()
	if !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		r.guard.RUnlock()
		controllerutil.AddFinalizer(widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, widget) // want `fix: none`
	}
	defer r.guard.RUnlock()
	return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
}

func (r *Unlocks) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}

// TakesTurns would give back its place twice.
type TakesTurns struct {
	client.Client
	places chan struct{}
}

func (r *TakesTurns) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.places <- struct{}{}
	if controllerutil.AddFinalizer(widget, api.Finalizer) {
		<-r.places
		return ctrl.Result{}, r.Update(ctx, widget) // want `fix: unsafe`
	}
	<-r.places
	return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
}

func (r *TakesTurns) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}

// Logs would do the work with no finalizer saved, so it is offered only a requeue.
type Logs struct{ client.Client }

func (r *Logs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(widget, api.Finalizer) {
		if err := r.Update(ctx, widget); err != nil {
			ctrl.LoggerFrom(ctx).Info("the finalizer has to wait", "cause", err)
		}
		return ctrl.Result{}, nil // want `fix: unsafe`
	}
	return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
}

func (r *Logs) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}

// Copies would go on with the old resourceVersion.
type Copies struct{ client.Client }

func (r *Copies) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		next := widget.DeepCopy()
		controllerutil.AddFinalizer(next, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, next) // want `fix: none`
	}
	if err := r.Create(ctx, &api.Gadget{}); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Copies) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}

// Observes would lose its edit of the status to the reply of the Update.
type Observes struct{ client.Client }

func (r *Observes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.ObservedGeneration = widget.Generation
	if controllerutil.AddFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, r.Update(ctx, widget) // want `fix: unsafe`
	}
	if err := r.Create(ctx, &api.Gadget{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Observes) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}

// KeepsBase would patch against a base from before the Update.
type KeepsBase struct{ client.Client }

func (r *KeepsBase) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := widget.DeepCopy()
	if controllerutil.AddFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, r.Update(ctx, widget) // want `fix: unsafe`
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Patch(ctx, widget, client.MergeFromWithOptions(base, client.MergeFromWithOptimisticLock{}))
}

func (r *KeepsBase) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}
