// Package watches has no manager in view.
package watches

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	mine := predicate.NewPredicateFuncs(func(object client.Object) bool { return object.GetLabels()["app"] == "widgets" })
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.ConfigMap{}). // want `watches the ConfigMaps that it owns with no label predicate`
		Owns(&batchv1.Job{}, builder.WithPredicates(mine)).
		Owns(&corev1.Secret{}, builder.OnlyMetadata).
		Owns(&api.Gadget{}).
		Complete(r)
}
