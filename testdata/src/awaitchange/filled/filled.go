// Package filled holds replies that come back through a pointer which a caller has made.
package filled

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Transport interface {
	GetJSON(ctx context.Context, path string, into *Server) error
	Mutate(ctx context.Context, path string) error
}

type Server struct {
	ID    string
	State string
	Done  bool
}

func twice(call func() error) error {
	if call() == nil {
		return nil
	}
	return call()
}

type InClosure struct {
	client.Client
	servers Transport
}

func (r *InClosure) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *InClosure) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var server Server
	if err := twice(func() error { return r.servers.GetJSON(ctx, widget.Name, &server) }); err != nil {
		return ctrl.Result{}, err
	}
	if server.State != "ACTIVE" {
		return ctrl.Result{}, nil // want `awaitchange/external`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

func fetch(ctx context.Context, servers Transport, name string, into *Server) error {
	return servers.GetJSON(ctx, "/servers/"+name, into)
}

type InHelper struct {
	client.Client
	servers Transport
}

func (r *InHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *InHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	server := new(Server)
	if err := fetch(ctx, r.servers, widget.Name, server); err != nil {
		return ctrl.Result{}, err
	}
	if server.State == "BUILD" {
		return ctrl.Result{}, nil // want `awaitchange/external`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

// MakesIt does not wait for what it finds missing.
type MakesIt struct {
	client.Client
	servers Transport
}

func (r *MakesIt) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *MakesIt) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var server Server
	if err := fetch(ctx, r.servers, widget.Name, &server); err != nil {
		return ctrl.Result{}, err
	}
	if server.ID == "" {
		return ctrl.Result{}, r.servers.Mutate(ctx, "/servers")
	}
	return ctrl.Result{}, r.servers.Mutate(ctx, "/servers/"+server.ID)
}

type ByFlag struct {
	client.Client
	servers Transport
}

func (r *ByFlag) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByFlag) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var copying Server
	if err := fetch(ctx, r.servers, widget.Name, &copying); err != nil {
		return ctrl.Result{}, err
	}
	if copying.Done {
		return ctrl.Result{}, r.servers.Mutate(ctx, "/boot")
	}
	return ctrl.Result{}, nil // want `awaitchange/external`
}
