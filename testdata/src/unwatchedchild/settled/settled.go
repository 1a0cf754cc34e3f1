// Package settled has timers that a pass with nothing to change never comes to.
package settled

import (
	"context"
	"reflect"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

type ChecksAgain struct{ base }

func (r *ChecksAgain) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ChecksAgain) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	wanted := api.Status{Phase: api.Running}
	if equality.Semantic.DeepEqual(widget.Status, wanted) {
		return ctrl.Result{}, nil
	}
	widget.Status = wanted
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Second}, nil
}

type AsksHelper struct{ base }

func (r *AsksHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *base) label(ctx context.Context, widget *api.Widget) (hasChanged bool, err error) {
	wanted := map[string]string{"image": widget.Spec.Image}
	if reflect.DeepEqual(widget.Labels, wanted) {
		return false, nil
	}
	widget.Labels = wanted
	return true, r.Update(ctx, widget)
}

func (r *AsksHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if hasChanged, err := r.label(ctx, widget); err != nil || !hasChanged {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Second}, nil
}

// GoesOn only skips the write.
type GoesOn struct{ base }

func (r *GoesOn) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *GoesOn) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.label(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Second}, nil
}
