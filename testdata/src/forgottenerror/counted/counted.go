// Package counted keeps count of repeated Events by hand, which is no work to retry.
package counted

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (b base) note(ctx context.Context, seen *corev1.Event) {
	seen.Count++
	if err := b.Update(ctx, seen); err != nil {
		log.Print(err)
	}
}

type Reconciler struct{ base }

func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Reconciler) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	r.note(ctx, &corev1.Event{Reason: "Seen"})
	if err := r.Update(ctx, &corev1.ConfigMap{}); err != nil { // want `the error of the Update of the ConfigMap`
		log.Print(err)
	}
	return ctrl.Result{}, nil
}
