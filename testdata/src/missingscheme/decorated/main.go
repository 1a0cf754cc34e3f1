// Generated decorators pass on what their reconciler and their client are given.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	shopv1 "example.com/fixtures/src/missingscheme/apis/v1"
)

type reconciler struct{ client client.Client }

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	r := &reconciler{newTracedClient(mgr.GetClient())}
	log.Fatal(ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(newTracedReconciler(r)))
}

func (r *reconciler) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.client.Create(ctx, &shopv1.Order{}) // want `missingscheme/group: uses Order`
}
