// Package lumped has clients that make one error of all the statuses of failure.
package lumped

import (
	"context"
	"errors"
	"net/http"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
}

func remove(ctx context.Context, url string, isAccepted func(*http.Response) error) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodDelete, url, nil)
	if err != nil {
		return err
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	return isAccepted(reply)
}

func belowFourHundred(reply *http.Response) error {
	if reply.StatusCode >= http.StatusBadRequest {
		return errors.New(reply.Status)
	}
	return nil
}

func (r *base) release(ctx context.Context, widget *api.Widget, cleanup error) (ctrl.Result, error) {
	if cleanup != nil {
		return ctrl.Result{}, cleanup
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type ByRange struct{ base }

func (r *ByRange) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByRange) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	return r.release(ctx, widget, remove(ctx, widget.Spec.Ref, belowFourHundred)) // want `stuckfinalizer/gone: remove fails once what it deletes is gone`
}

type ByOneStatus struct{ base }

func (r *ByOneStatus) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByOneStatus) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	return r.release(ctx, widget, remove(ctx, widget.Spec.Ref, func(reply *http.Response) error { // want `stuckfinalizer/gone`
		if reply.StatusCode == http.StatusNoContent {
			return nil
		}
		return errors.New(reply.Status)
	}))
}

type Tolerant struct{ base }

func (r *Tolerant) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Tolerant) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	return r.release(ctx, widget, remove(ctx, widget.Spec.Ref, func(reply *http.Response) error {
		if reply.StatusCode == http.StatusNotFound {
			return nil
		}
		return belowFourHundred(reply)
	}))
}
