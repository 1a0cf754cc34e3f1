// Package services tells the clients of other systems by their interfaces alone.
package services

import (
	"context"
	"fmt"
	"net/http"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

type Registry interface {
	DownloadIndex(name string) ([]string, error)
	CreateProject(name string, public bool) error
	Rebalance(ctx context.Context, shards map[string]int) error
	Mirror(name string) (*http.Response, error)
}

// Helpers has nothing that shows a request.
type Helpers interface {
	Validate(ctx context.Context, image string) error
	GetTemplate(name string) (string, error)
	Delete(key string) error
	Handle(ctx context.Context, widget *api.Widget) error
	Visit(ctx context.Context, visit func(string)) error
}

// Tables is implemented here, in memory.
type Tables interface {
	CreateTable(name string) error
}

type inMemory map[string]bool

func (m inMemory) CreateTable(name string) error {
	if m[name] {
		return fmt.Errorf("%s exists", name)
	}
	m[name] = true
	return nil
}

type Remote struct {
	client.Client
	registry Registry
}

func (r *Remote) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.registry.DownloadIndex(w.Name); err != nil { // want `the external call DownloadIndex`
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	if err := r.registry.CreateProject(w.Name, false); err != nil { // want `the external call CreateProject`
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	if err := r.registry.Rebalance(ctx, nil); err != nil { // want `the external call Rebalance`
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	if _, err := r.registry.Mirror(w.Name); err != nil { // want `the external call Mirror`
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, &w)
}

func (r *Remote) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

type Local struct {
	client.Client
	helpers Helpers
	tables  Tables
}

func (r *Local) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.helpers.Validate(ctx, w.Spec.Image); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	if _, err := r.helpers.GetTemplate(w.Name); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	if err := r.helpers.Delete(w.Name); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	if err := r.helpers.Handle(ctx, &w); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	if err := r.helpers.Visit(ctx, nil); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	if err := r.tables.CreateTable(w.Name); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, &w)
}

func (r *Local) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}
