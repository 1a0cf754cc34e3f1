package intended

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// ByRequest takes the namespace from its key.
type ByRequest struct{ base }

func (r *ByRequest) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *ByRequest) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Name: req.Namespace}, &api.Gadget{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `awaitchange/implied`
	}
	if err := r.Get(ctx, req.NamespacedName, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `awaitchange/object`
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// Agent sees the Widgets of all clusters, and serves those whose Gadget is in its own.
type Agent struct {
	Hub, Local client.Client
	Live       client.Reader
}

func (r *Agent) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Agent) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Hub.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Local.Get(ctx, referred(widget), &api.Gadget{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `awaitchange/implied`
	}
	if err := r.Live.Get(ctx, referred(widget), &corev1.Secret{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `awaitchange/object`
	}
	return ctrl.Result{}, r.Local.Create(ctx, &batchv1.Job{})
}

// Wired is given its two clients in view.
type Wired struct {
	client.Client
	member client.Client
}

func SetupWired(mgr ctrl.Manager, member client.Client) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&Wired{mgr.GetClient(), member})
}

func (r *Wired) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := r.member.Get(ctx, referred(widget), &api.Gadget{})
	if apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil // want `awaitchange/implied`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.member.Create(ctx, &batchv1.Job{})
}
