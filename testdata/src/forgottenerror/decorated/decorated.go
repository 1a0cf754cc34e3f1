// Package decorated has a reconciler whose watches are known only through a generated wrapper.
package decorated

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

// Reconciler stamps each failure, which its watch does not admit.
type Reconciler struct {
	client.Client
	cloud *cloud.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil { // want `forgottenerror/stops`
		widget.Status.Time = metav1.Now()
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(NewTraced(r))
}
