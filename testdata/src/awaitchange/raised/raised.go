// Package raised notes in a flag that a deadline has passed.
package raised

import (
	"context"
	"log"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

type Expires struct{ base }

func (r *Expires) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Expires) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	hasExpired := false
	if widget.CreationTimestamp.Add(widget.Spec.TTL.Duration).Before(time.Now()) {
		hasExpired = true
	}
	log.Print(hasExpired)
	if widget.Spec.Paused || hasExpired {
		return ctrl.Result{}, r.Delete(ctx, widget)
	}
	return ctrl.Result{}, nil // want `waits until a time that has not come yet`
}

type Timed struct{ base }

func (r *Timed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Timed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	hasExpired := false
	if time.Since(widget.CreationTimestamp.Time) > time.Hour {
		hasExpired = true
	}
	if widget.Spec.Paused || hasExpired {
		return ctrl.Result{}, r.Delete(ctx, widget)
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}
