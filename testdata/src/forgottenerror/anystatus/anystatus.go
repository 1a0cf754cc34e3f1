// Package anystatus answers every HTTP status but success in one way.
package anystatus

import (
	"context"
	"errors"
	"net/http"
	"strings"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

// Above takes an outage for a rejection.
type Above struct {
	client.Client
	web *http.Client
}

func (r *Above) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Above) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	reply, err := r.web.Post("https://registry.example.com/widgets", "text/plain", strings.NewReader(widget.Name))
	if err != nil {
		return ctrl.Result{}, err
	}
	defer reply.Body.Close()
	if reply.StatusCode >= 300 {
		return ctrl.Result{}, nil // want `stops at a status that may be a 5xx`
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Neither does so after two tests.
type Neither struct {
	client.Client
	web *http.Client
}

func (r *Neither) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Neither) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	reply, err := r.web.Post("https://registry.example.com/widgets", "text/plain", strings.NewReader(widget.Name))
	if err != nil {
		return ctrl.Result{}, err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK && reply.StatusCode != http.StatusCreated {
		return ctrl.Result{}, nil // want `stops at a status that may be a 5xx`
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Sorted has returned the faults of the server before.
type Sorted struct {
	client.Client
	web *http.Client
}

func (r *Sorted) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Sorted) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	reply, err := r.web.Post("https://registry.example.com/widgets", "text/plain", strings.NewReader(widget.Name))
	if err != nil {
		return ctrl.Result{}, err
	}
	defer reply.Body.Close()
	if reply.StatusCode >= 500 {
		return ctrl.Result{}, errors.New(reply.Status)
	}
	if reply.StatusCode != http.StatusOK {
		return ctrl.Result{}, nil
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func register(web *http.Client, name string) error {
	reply, err := web.Post("https://registry.example.com/widgets", "text/plain", strings.NewReader(name))
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK && reply.StatusCode != http.StatusCreated {
		return errors.New(reply.Status)
	}
	return nil
}

// EitherSuccess comes to its quiet return past the first test only with the second kind of success.
type EitherSuccess struct {
	client.Client
	web *http.Client
}

func (r *EitherSuccess) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *EitherSuccess) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, register(r.web, widget.Name)
}
