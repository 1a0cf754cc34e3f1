// Package ordinary looks at the deletion timestamp late, so that a deletion passes through the everyday work.
package ordinary

import (
	"context"
	"errors"
	"log"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (r base) finish(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Restarts deletes a Pod that is stuck.
type Restarts struct{ base }

func (r *Restarts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == api.Failed {
		if err := r.Delete(ctx, &corev1.Pod{}); err != nil {
			log.Print(err)
		}
	}
	return r.finish(ctx, widget)
}

// Overwrites updates what it finds to exist.
type Overwrites struct{ base }

func (r *Overwrites) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	settings := &corev1.ConfigMap{}
	if err := r.Create(ctx, settings); apierrors.IsAlreadyExists(err) {
		if err := r.Update(ctx, settings); err != nil {
			log.Print(err)
		}
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return r.finish(ctx, widget)
}

// OptsOut also takes the finalizer off a live Widget, before its work.
type OptsOut struct{ base }

func (r *OptsOut) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Paused {
		controllerutil.RemoveFinalizer(widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	if err := r.Patch(ctx, &corev1.Namespace{}, client.Merge); err != nil {
		log.Print(err)
	}
	return r.finish(ctx, widget)
}

// Suspends has one teardown for a pause and for a deletion.
type Suspends struct{ base }

func (r *Suspends) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !widget.DeletionTimestamp.IsZero() || widget.Spec.Paused {
		if err := r.Delete(ctx, &corev1.Namespace{}); err != nil { // want `finalizerleak/cluster: the finalizer is removed although the Delete of the Namespace failed`
			log.Print(err)
		}
	}
	return r.finish(ctx, widget)
}

func Setup(mgr ctrl.Manager) error {
	b := base{mgr.GetClient()}
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&Restarts{b}), wire(&Overwrites{b}), wire(&OptsOut{b}), wire(&Suspends{b}))
}
