// Package bytext tells its own errors apart by what they say.
package bytext

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

const (
	unready = "not ready"
	paused  = "paused"
)

type unreadyError struct{}

func (*unreadyError) Error() string { return unready }

func (r *base) check(ctx context.Context, widget *api.Widget) error {
	gadget := new(api.Gadget)
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, gadget); err != nil {
		return client.IgnoreNotFound(err)
	}
	if !gadget.Status.Ready {
		return &unreadyError{}
	}
	return nil
}

type Switches struct{ base }

func (r *Switches) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Switches) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.check(ctx, widget); err != nil {
		switch err.Error() {
		case unready:
			return ctrl.Result{}, nil // want `awaitchange/object`
		case paused:
			return ctrl.Result{}, r.Delete(ctx, new(corev1.Pod))
		}
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, new(corev1.Pod))
}

// Fails takes another arm for the same error.
type Fails struct{ base }

func (r *Fails) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Fails) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.check(ctx, widget); err != nil {
		if err.Error() == paused {
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, new(corev1.Pod))
}
