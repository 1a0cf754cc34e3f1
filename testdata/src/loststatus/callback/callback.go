// Package callback holds statuses that a callback sets for a helper in another package, which cannot see them.
package callback

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/loststatus/callback/store"
)

type ByLiteral struct{ client.Client }

func (r *ByLiteral) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByLiteral) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, store.Change(ctx, r.Client, client.ObjectKeyFromObject(widget), func(status *api.Status) { status.Ready = true }) // want `loststatus/plain`
}

func markDone(widget *api.Widget) { widget.Status.Phase = api.Done }

type ByName struct{ client.Client }

func (r *ByName) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByName) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, store.ChangeAll(ctx, r.Client, widget, markDone) // want `loststatus/plain`
}

// PutsBack restores the status, and still has no write that stores it.
type PutsBack struct{ client.Client }

func (r *PutsBack) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *PutsBack) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	before := widget.DeepCopy()
	widget.Status.Ready = widget.Spec.Replicas > 0
	wanted := widget.DeepCopy().Status
	if !equality.Semantic.DeepEqual(widget.Status, before.Status) {
		if err := r.Update(ctx, widget); err != nil { // want `loststatus/plain`
			return ctrl.Result{}, err
		}
	}
	widget.Status = wanted // want `loststatus/unsaved`
	return ctrl.Result{}, nil
}
