package generation

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

// Rendered applies whatever its manifests hold.
type Rendered struct {
	client.Client
	manifests []*unstructured.Unstructured
}

func (r *Rendered) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	for _, object := range r.manifests {
		if err := r.Patch(ctx, object.DeepCopy(), client.Apply); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func (r *Rendered) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		Owns(&corev1.ServiceAccount{}).
		WithEventFilter(predicate.GenerationChangedPredicate{}). // want `drops changes to ServiceAccounts`
		Complete(r)
}
