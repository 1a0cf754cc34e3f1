// Package created gives a status to objects that do not exist yet.
package created

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

func pendingGadget(name string) *api.Gadget {
	return &api.Gadget{ObjectMeta: metav1.ObjectMeta{Name: name}, Status: api.Status{Phase: api.Pending}}
}

type InLiteral struct{ client.Client }

func (r *InLiteral) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Create(ctx, pendingGadget(w.Name)) // want `loststatus/created: Status is set for Create, but a Gadget is created without its status`
}

type ByHelper struct{ client.Client }

func (r *ByHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	gadget := &api.Gadget{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	meta.SetStatusCondition(&gadget.Status.Conditions, metav1.Condition{Type: "Ready"})
	return ctrl.Result{}, r.Create(ctx, gadget) // want `loststatus/created: Status.Conditions is set for Create`
}

type TooEarly struct{ client.Client }

func (r *TooEarly) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	gadget := pendingGadget(w.Name)
	if err := r.Create(ctx, gadget); err != nil { // want `loststatus/overwritten: the Create of the Gadget overwrites the unsaved Status `
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, gadget)
}

type PutsBack struct{ client.Client }

func (r *PutsBack) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	gadget := pendingGadget(w.Name)
	status := gadget.Status
	if err := r.Create(ctx, gadget); err != nil {
		return ctrl.Result{}, err
	}
	gadget.Status = status
	return ctrl.Result{}, r.Status().Update(ctx, gadget)
}

type Clears struct{ client.Client }

func (r *Clears) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	gadget := &api.Gadget{ObjectMeta: metav1.ObjectMeta{Name: w.Name}}
	gadget.Status = api.Status{}
	return ctrl.Result{}, r.Create(ctx, gadget)
}

// Registers creates the one kind that keeps its first status.
type Registers struct{ client.Client }

func (r *Registers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Create(ctx, &corev1.Node{Status: corev1.NodeStatus{Phase: corev1.NodePending}})
}
