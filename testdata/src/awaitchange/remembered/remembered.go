// Package remembered compares the clock with times that the process keeps under an object's name. A name tells no time.
package remembered

import (
	"context"
	"sync"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type promise struct{ made time.Time }

type TrustsPromise struct {
	client.Client
	Promises cache.Store
}

func (r *TrustsPromise) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *TrustsPromise) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	stored, isStored, _ := r.Promises.GetByKey(client.ObjectKeyFromObject(widget).String())
	if isStored && time.Since(stored.(*promise).made) < time.Minute {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

type Rests struct {
	client.Client
	Until sync.Map
}

func (r *Rests) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Rests) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if until, isResting := r.Until.Load(widget.UID); isResting && time.Now().Before(until.(time.Time)) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

// Ages waits for a time that the object does tell.
type Ages struct{ client.Client }

func (r *Ages) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Ages) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if time.Since(widget.GetCreationTimestamp().Time) < time.Minute {
		return ctrl.Result{}, nil // want `awaitchange/deadline`
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}
