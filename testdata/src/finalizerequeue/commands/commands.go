// Package commands cleans up by running a program.
package commands

import (
	"context"
	"os/exec"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (r *base) releaseLast(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type Uninstalls struct{ base }

func (r *Uninstalls) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Uninstalls) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := exec.CommandContext(ctx, "packager", "uninstall", widget.Name).Run(); err != nil {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Second}, nil // want `finalizerequeue/`
	}
	return r.releaseLast(ctx, widget)
}

func runDisks(ctx context.Context, args ...string) error {
	_, err := exec.CommandContext(ctx, "disks", args...).CombinedOutput()
	return err
}

type RemovesDisk struct{ base }

func (r *RemovesDisk) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *RemovesDisk) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := runDisks(ctx, "snapshot", "rm", widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Second}, nil // want `finalizerequeue/`
	}
	return r.releaseLast(ctx, widget)
}

// ListsDisks changes nothing.
type ListsDisks struct{ base }

func (r *ListsDisks) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ListsDisks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := runDisks(ctx, "snapshot", "ls", widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	if len(widget.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return r.releaseLast(ctx, widget)
}
