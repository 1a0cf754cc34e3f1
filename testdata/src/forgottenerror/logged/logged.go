package logged

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type Logs struct{ client.Client }

func (r *Logs) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	if err := r.Status().Update(ctx, &widget); err != nil { // want `the error of the Update of the Widget's status.*logged`
		ctrl.LoggerFrom(ctx).Error(err, "saving the status")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}
