// Package wholestatus sends a status by a plain Update, in a pass that also sets the status as a whole.
package wholestatus

import (
	"context"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Compared struct{ client.Client }

func (r *Compared) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Compared) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Replicas == 0 {
		widget.Spec.Replicas = 1
	}
	next := api.Status{Message: widget.Spec.Image, ObservedGeneration: widget.Generation}
	if reflect.DeepEqual(widget.Status, next) {
		return ctrl.Result{}, nil
	}
	widget.Status = next
	return ctrl.Result{}, r.Update(ctx, widget) // want `sent by a plain Update`
}

type OnAnotherPath struct{ client.Client }

func (r *OnAnotherPath) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OnAnotherPath) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Paused {
		widget.Status.Phase = api.Pending
		if err := r.Update(ctx, widget); err != nil { // want `sent by a plain Update`
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, r.Delete(ctx, &api.Gadget{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}})
	}
	widget.Status = api.Status{Phase: api.Running}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
