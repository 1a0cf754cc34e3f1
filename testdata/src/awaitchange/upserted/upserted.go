// Package upserted holds passes that stop once a helper says that it has changed something.
package upserted

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func upsert(ctx context.Context, c client.Client, widget *api.Widget) (ctrl.Result, error) {
	deployment := &appsv1.Deployment{}
	done, err := ctrl.CreateOrUpdate(ctx, c, deployment, func() error { return ctrl.SetControllerReference(widget, deployment, c.Scheme()) })
	if err != nil {
		return ctrl.Result{}, err
	}
	if done == controllerutil.OperationResultCreated {
		return ctrl.Result{}, nil // asked about: Created
	}
	if done != controllerutil.OperationResultNone {
		return ctrl.Result{}, nil // asked about: Changed
	}
	return ctrl.Result{}, nil // asked about: Unchanged
}

type Upserts struct{ client.Client }

func (r *Upserts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&appsv1.Deployment{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Upserts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Accepted", Status: metav1.ConditionTrue}) {
		if err := r.Status().Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // asked about: Condition
	}
	return upsert(ctx, r.Client, widget)
}
