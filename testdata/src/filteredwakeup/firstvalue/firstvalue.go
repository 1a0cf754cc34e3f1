// Package firstvalue stops once it has given a field of the status its first value.
package firstvalue

import (
	"context"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type Named struct{ client.Client }

func (r *Named) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Named) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ExternalID == "" {
		widget.Status.ExternalID = strings.ToUpper(widget.Name)
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `stops after writing the Widget's status`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

type Flagged struct {
	client.Client
	now func() time.Time
}

func (r *Flagged) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Flagged) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	isNew, err := r.admit(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if isNew {
		return ctrl.Result{}, nil // want `stops after writing the Widget's status`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

// admit reads a clock that tests replace, which cannot bring the key back.
func (r *Flagged) admit(ctx context.Context, widget *api.Widget) (bool, error) {
	if widget.Status.Ready {
		return false, nil
	}
	widget.Status.Ready = true
	widget.Status.Time = metav1.NewTime(r.now())
	return true, r.Status().Update(ctx, widget)
}

// Recorded has done its work when it notes the id. Only a new spec needs the other branch.
type Recorded struct {
	client.Client
	cloud *cloud.Client
}

func (r *Recorded) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Recorded) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ExternalID == "" {
		machine, err := r.cloud.Launch(ctx, widget.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.ExternalID = machine.ID
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Status.ExternalID, widget.Spec.Replicas)
}
