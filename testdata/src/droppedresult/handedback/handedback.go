// Package handedback holds callers that return an error of their own in place of a request.
package handedback

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

var errNoRef = errors.New("no reference")

func (b *base) note(ctx context.Context) (ctrl.Result, error) {
	if err := b.Update(ctx, &corev1.ConfigMap{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

type Excuses struct{ base }

func (r *Excuses) fail(ctx context.Context, cause error) (ctrl.Result, error) {
	if _, err := r.note(ctx); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "noting")
	}
	return ctrl.Result{}, cause
}

func (r *Excuses) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Ref == "" {
		if result, err := r.fail(ctx, errNoRef); !widget.Spec.Paused {
			return result, err
		}
	}
	return ctrl.Result{}, nil
}

type Ends struct{ base }

func (r *Ends) fail(ctx context.Context, cause error) error {
	_, _ = r.note(ctx)
	return cause
}

func (r *Ends) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Ref == "" {
		return ctrl.Result{}, reconcile.TerminalError(r.fail(ctx, errNoRef))
	}
	return ctrl.Result{}, nil
}

// HasNone hands back an error that is nil.
type HasNone struct{ base }

func (r *HasNone) finish(ctx context.Context, cause error) error {
	_, _ = r.note(ctx) // want `droppedresult/lost`
	return cause
}

func (r *HasNone) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.finish(ctx, nil)
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&Excuses{b}), wire(&Ends{b}), wire(&HasNone{b}))
}
