// Package retested drops a failure, and later asks for another pass by what its status holds.
package retested

import (
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

type OtherField struct{ base }

func (r *OtherField) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OtherField) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil { // want `the error of Launch is dropped`
		widget.Status.Message = "not launched"
	}
	if widget.Status.Phase == api.Failed {
		return ctrl.Result{}, errors.New("beyond repair")
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type SameField struct{ base }

func (r *SameField) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SameField) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		widget.Status.Phase = api.Pending
	}
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if widget.Status.Phase == api.Pending {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

type Member struct{ base }

func (r *Member) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Member) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Stalled", Status: metav1.ConditionTrue})
	}
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	for _, condition := range widget.Status.Conditions {
		if condition.Type == "Stalled" {
			return ctrl.Result{RequeueAfter: time.Minute}, nil
		}
	}
	return ctrl.Result{}, nil
}
