package settled

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

const hold = "example.com/hold"

func SetupReleases(mgr ctrl.Manager) error {
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
	}
	return errors.Join(wire(&Departs{mgr.GetClient()}), wire(&Farewells{mgr.GetClient()}), wire(&Lingers{mgr.GetClient()}))
}

// Departs polls while its object lives. The status that it saves after the release goes with the object.
type Departs struct{ client.Client }

func (r *Departs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	before := client.MergeFrom(widget.DeepCopy())
	defer func() {
		if err := r.Status().Patch(ctx, widget, before); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "saving the status")
		}
	}()
	widget.Status.Message = "seen"
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	controllerutil.RemoveFinalizer(widget, hold)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Farewells does both through helpers.
type Farewells struct{ client.Client }

func (r *Farewells) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	defer r.note(ctx, widget)
	return ctrl.Result{}, r.release(ctx, widget)
}

func (r *Farewells) release(ctx context.Context, widget *api.Widget) error {
	controllerutil.RemoveFinalizer(widget, hold)
	return r.Update(ctx, widget)
}

func (r *Farewells) note(ctx context.Context, widget *api.Widget) {
	before := client.MergeFrom(widget.DeepCopy())
	widget.Status.Message = "gone"
	if err := r.Status().Patch(ctx, widget, before); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "saving the status")
	}
}

// Lingers has removed the finalizer only in memory when it stops.
type Lingers struct{ client.Client }

func (r *Lingers) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, hold)
	widget.Status.Message = "going"
	if err := r.Status().Update(ctx, widget); err != nil { // want `Update of the Widget's status`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Update(ctx, widget)
}
