// Package twocauses reaches two dropped errors of an import by one call.
package twocauses

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/forgottenerror/twocauses/steps"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Reconciler) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	steps.Install(ctx, r.Client) // want `Create of the ConfigMap is only logged` `Create of the Service is only logged`
	return ctrl.Result{}, nil
}
