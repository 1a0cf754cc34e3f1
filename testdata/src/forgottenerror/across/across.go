package across

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/forgottenerror/across/steps"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := steps.Expose(ctx, r.Client); err != nil { // want `Create of the Service.*Expose`
		return ctrl.Result{}, err
	}
	if err := steps.Deploy(ctx, r.Client); err != nil { // want `Deploy`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, steps.IgnoreConflict(r.Update(ctx, widget))
}
