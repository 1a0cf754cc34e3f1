// Package grpccodes stops at a code of gRPC, of which some say to try again later.
package grpccodes

import (
	"context"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/frameworks/src/api"
)

type Plugin interface {
	CreateVolume(ctx context.Context, name string) error
}

type base struct {
	client.Client
	plugin Plugin
}

type Unavailable struct{ base }

// wired: widget Unavailable.Reconcile Widget: for Widget
func (r *Unavailable) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unavailable) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.plugin.CreateVolume(ctx, widget.Name)
	if status.Code(err) == codes.Unavailable {
		return ctrl.Result{}, nil // want `forgottenerror/busy: .*the code Unavailable`
	}
	return ctrl.Result{}, err
}

type Exhausted struct{ base }

// wired: widget Exhausted.Reconcile Widget: for Widget
func (r *Exhausted) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Exhausted) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.plugin.CreateVolume(ctx, widget.Name); err != nil {
		switch status.Convert(err).Code() {
		case codes.ResourceExhausted:
			return ctrl.Result{}, nil // want `forgottenerror/busy: .*the code ResourceExhausted`
		default:
			return ctrl.Result{}, err
		}
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Deadline struct{ base }

// wired: widget Deadline.Reconcile Widget: for Widget
func (r *Deadline) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Deadline) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.plugin.CreateVolume(ctx, widget.Name)
	if reply, ok := status.FromError(err); ok && reply.Code() == codes.DeadlineExceeded {
		return ctrl.Result{}, nil // want `forgottenerror/busy: .*the code DeadlineExceeded`
	}
	return ctrl.Result{}, err
}

// Lasting stops at a code that no retry would change.
type Lasting struct{ base }

// wired: widget Lasting.Reconcile Widget: for Widget
func (r *Lasting) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Lasting) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.plugin.CreateVolume(ctx, widget.Name)
	if status.Code(err) == codes.AlreadyExists {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

type Requeues struct{ base }

// wired: widget Requeues.Reconcile Widget: for Widget
func (r *Requeues) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Requeues) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.plugin.CreateVolume(ctx, widget.Name)
	if status.Code(err) == codes.Unavailable {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, err
}
