package release

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// Gathers has a helper note the finalizers of others, and drops its own whatever happens.
type Gathers struct{ clients }

func (r *Gathers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var left []string
	for _, finalizer := range widget.Finalizers {
		if finalizer != api.Finalizer {
			note(&left, finalizer)
		} else if err := r.cloud.DeleteDisk(ctx, widget.Name); err != nil { // want `finalizerleak/external`
			ctrl.LoggerFrom(ctx).Error(err, "cleaning up")
		}
	}
	widget.Finalizers = left
	return ctrl.Result{}, r.Update(ctx, widget)
}

func note(list *[]string, finalizer string) { *list = append(*list, finalizer) }

// GathersFailed notes the finalizer whose cleanup has failed.
type GathersFailed struct{ clients }

type tally struct{ left []string }

func (t *tally) keep(finalizer string) { t.left = append(t.left, finalizer) }

func (r *GathersFailed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	t := new(tally)
	for _, finalizer := range widget.Finalizers {
		if err := r.cloud.DeleteDisk(ctx, finalizer); err != nil {
			t.keep(finalizer)
		}
	}
	widget.SetFinalizers(t.left)
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}
