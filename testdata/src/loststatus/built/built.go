// Package built makes a new object to carry a status, as a server-side apply does.
package built

import (
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func report(widget *api.Widget, phase api.Phase) *api.Widget {
	return &api.Widget{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}, Status: api.Status{Phase: phase}}
}

type Applies struct{ base }

func (r *Applies) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.Patch(ctx, report(widget, api.Running), client.Apply) // want `loststatus/plain`
}

type Updates struct{ base }

func (r *Updates) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	gadget := &api.Gadget{ObjectMeta: metav1.ObjectMeta{Name: widget.Spec.Ref}, Status: api.Status{Ready: true}}
	return ctrl.Result{}, r.Update(ctx, gadget) // want `loststatus/plain`
}

type AppliesStatus struct{ base }

func (r *AppliesStatus) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.Status().Patch(ctx, report(widget, api.Running), client.Apply)
}

type AppliesBoth struct{ base }

func (r *AppliesBoth) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	wanted := report(widget, api.Running)
	wanted.Labels = map[string]string{"seen": "true"}
	if err := r.Patch(ctx, wanted.DeepCopy(), client.Apply); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Patch(ctx, wanted, client.Apply)
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&Applies{b}), wire(&Updates{b}), wire(&AppliesStatus{b}), wire(&AppliesBoth{b}))
}
