// Package twice asks a function for its error first, and for its Result afterwards.
package twice

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func verdictOn(widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Image == "" {
		return ctrl.Result{}, errors.New("no image")
	}
	if widget.Spec.Paused {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

type AskedAgain struct{ base }

func (r *AskedAgain) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AskedAgain) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if result, err := verdictOn(widget); err != nil {
		return result, err
	}
	if result, _ := verdictOn(widget); !result.IsZero() {
		return result, nil
	}
	return ctrl.Result{}, nil
}

type AskedOnce struct{ base }

func (r *AskedOnce) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AskedOnce) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if result, err := verdictOn(widget); err != nil { // want `droppedresult/`
		return result, err
	}
	return ctrl.Result{}, nil
}
