// Package postponed drops a status in the first pass, and would store it in a second.
package postponed

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

type Unwatched struct{ client.Client }

func (r *Unwatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	gadget := &api.Gadget{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	_, err := ctrl.CreateOrPatch(ctx, r.Client, gadget, func() error { // want `loststatus/postponed: Status.Ready is set for CreateOrPatch`
		gadget.Status.Ready = true
		return controllerutil.SetControllerReference(&w, gadget, r.Scheme())
	})
	return ctrl.Result{}, err
}

func (r *Unwatched) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

// Deaf owns the child, but is not told of its creation.
type Deaf struct{ client.Client }

func (r *Deaf) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	gadget := &api.Gadget{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	_, err := controllerutil.CreateOrPatch(ctx, r.Client, gadget, func() error { // want `loststatus/postponed: Status.Ready is set for CreateOrPatch`
		gadget.Status.Ready = true
		return controllerutil.SetControllerReference(&w, gadget, r.Scheme())
	})
	return ctrl.Result{}, err
}

func (r *Deaf) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&api.Gadget{}, builder.WithPredicates(predicate.Funcs{CreateFunc: func(event.CreateEvent) bool { return false }})).
		Named("deaf").Complete(r)
}

type Owner struct{ client.Client }

func (r *Owner) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	gadget := &api.Gadget{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	_, err := controllerutil.CreateOrPatch(ctx, r.Client, gadget, func() error {
		gadget.Status.Ready = true
		return controllerutil.SetControllerReference(&w, gadget, r.Scheme())
	})
	return ctrl.Result{}, err
}

func (r *Owner) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}).Complete(r)
}

type Polls struct{ client.Client }

func (r *Polls) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	gadget := &api.Gadget{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	_, err := controllerutil.CreateOrPatch(ctx, r.Client, gadget, func() error {
		gadget.Status.Ready = true
		return controllerutil.SetControllerReference(&w, gadget, r.Scheme())
	})
	return ctrl.Result{RequeueAfter: time.Minute}, err
}

func (r *Polls) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

type Filtered struct{ client.Client }

func (r *Filtered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Message = "seen"
	if controllerutil.AddFinalizer(&w, api.Finalizer) {
		if err := r.Update(ctx, &w); err != nil { // want `loststatus/postponed: the Update of the Widget overwrites the unsaved Status.Message`
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, &w)
}

func (r *Filtered) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

type Unfiltered struct{ client.Client }

func (r *Unfiltered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Message = "seen"
	if controllerutil.AddFinalizer(&w, api.Finalizer) {
		if err := r.Update(ctx, &w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, &w)
}

func (r *Unfiltered) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

type Returns struct{ client.Client }

func (r *Returns) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Message = "seen"
	if controllerutil.AddFinalizer(&w, api.Finalizer) {
		if err := r.Update(ctx, &w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Update(ctx, &w)
}

func (r *Returns) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

// Defaults changes the spec, which raises the generation.
type Defaults struct{ client.Client }

func (r *Defaults) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Message = "seen"
	if w.Spec.Image == "" {
		w.Spec.Image = "default"
		if err := r.Update(ctx, &w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, &w)
}

func (r *Defaults) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}
