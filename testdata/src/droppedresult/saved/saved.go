// Package saved holds requests that follow a write of the reconciled object.
package saved

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (b *base) note(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Message = "noted"
	if err := b.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{Requeue: true}, nil
}

type Notes struct{ base }

func (r *Notes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.note(ctx, widget) // want `droppedresult/saved`
	return ctrl.Result{}, err
}

// Filtered hears nothing of its status.
type Filtered struct{ base }

func (r *Filtered) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.note(ctx, widget) // want `droppedresult/lost`
	return ctrl.Result{}, err
}

type Labels struct{ base }

func (r *Labels) label(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Labels = map[string]string{"tier": "front"}
	return ctrl.Result{Requeue: true}, r.Update(ctx, widget)
}

func (r *Labels) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if result, err := r.label(ctx, widget); err != nil { // want `droppedresult/saved`
		return result, err
	}
	return ctrl.Result{}, nil
}

// Polls counts on its timer, since the second write changes nothing.
type Polls struct{ base }

func (r *Polls) await(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Message = "waiting"
	return ctrl.Result{RequeueAfter: time.Second}, r.Status().Update(ctx, widget)
}

func (r *Polls) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.await(ctx, widget) // want `droppedresult/lost`
	return ctrl.Result{}, err
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(
		wire(&Notes{b}), wire(&Labels{b}), wire(&Polls{b}),
		ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
			Complete(reconcile.AsReconciler(b.Client, &Filtered{b})),
	)
}
