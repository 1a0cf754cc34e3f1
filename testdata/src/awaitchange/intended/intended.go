// Package intended holds stops that are often meant, and others that only look like waits.
package intended

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func referred(widget *api.Widget) client.ObjectKey {
	return client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}
}

func (b *base) resize(ctx context.Context, widget *api.Widget) error {
	return b.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas)
}

// Recorded looks for what its status says was there.
type Recorded struct{ base }

func (r *Recorded) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Recorded) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Status.ExternalID}, &api.Gadget{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `awaitchange/implied: waits while the Gadget is missing`
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// Tenant looks for the object that its namespace was made for.
type Tenant struct{ base }

func (r *Tenant) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Tenant) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Get(ctx, client.ObjectKey{Name: widget.Namespace}, &api.Gadget{})
	if apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil // want `awaitchange/implied`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// Offline has nothing to do in one mode of another object.
type Offline struct{ base }

func (r *Offline) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Offline) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, referred(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if gadget.Status.Message == "offline" {
		return ctrl.Result{}, nil // want `awaitchange/setting: waits on the Gadget's Status.Message`
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// Starting stops at a value that is named for being on the way.
type Starting struct{ base }

func (r *Starting) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Starting) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, referred(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if gadget.Status.Phase == api.Pending {
		return ctrl.Result{}, nil // want `awaitchange/object: waits on the Gadget's Status.Phase`
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// NoMachines stops at an empty reply.
type NoMachines struct {
	base
	fleet Fleet
}

func (r *NoMachines) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *NoMachines) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machines, err := r.fleet.Machines(ctx)
	if err != nil {
		return ctrl.Result{}, err
	}
	if len(machines) == 0 {
		return ctrl.Result{}, nil // want `awaitchange/empty: waits on the state that .*Machines reports`
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// Fleet is implemented elsewhere.
type Fleet interface {
	//reconcilelint:external
	Machines(ctx context.Context) ([]cloud.Machine, error)
}
