package result

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

func after(delay time.Duration) ctrl.Result { return ctrl.Result{RequeueAfter: delay} }

// Habit returns one Result from most exits, and chooses a delay for two failures.
type Habit struct{ client.Client }

func (r *Habit) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	usual := ctrl.Result{RequeueAfter: time.Minute}
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return usual, err // want `resultwitherror/shared`
	}
	if err := r.Update(ctx, widget); err != nil {
		return after(time.Hour), err // want `resultwitherror/backoff`
	}
	if err := r.Status().Update(ctx, widget); err != nil {
		pause := ctrl.Result{RequeueAfter: time.Hour}
		if !apierrors.IsConflict(err) {
			ctrl.LoggerFrom(ctx).Error(err, "saving the status")
		}
		return pause, err // want `resultwitherror/backoff`
	}
	return usual, nil
}

var standard = ctrl.Result{RequeueAfter: time.Minute}

// Custom keeps that Result in a package variable.
type Custom struct{ client.Client }

func (r *Custom) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	if err := r.Create(ctx, new(api.Widget)); err != nil {
		return standard, err // want `resultwitherror/shared`
	}
	return after(time.Hour), nil
}
