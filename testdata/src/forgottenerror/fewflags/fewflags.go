// Package fewflags returns a struct of flags beside an error of its own type, which makes more states than a first walk keeps.
package fewflags

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type readiness struct{ web, api, queue, store, migration, restore bool }

type stepError struct {
	step  string
	cause error
}

func isUp(ctx context.Context, c client.Client, widget *api.Widget, part string) (bool, error) {
	var deployment appsv1.Deployment
	if err := c.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Name + part}, &deployment); err != nil {
		return false, client.IgnoreNotFound(err)
	}
	return deployment.Status.ReadyReplicas > 0, nil
}

func survey(ctx context.Context, c client.Client, widget *api.Widget) (readiness, *stepError) {
	var found readiness
	if err := c.Create(ctx, &corev1.Service{}); client.IgnoreAlreadyExists(err) != nil { // want `the error of the Create of the Service is only logged`
		ctrl.LoggerFrom(ctx).Error(err, "making the Service")
	}
	webUp, err := isUp(ctx, c, widget, "-web")
	if err != nil {
		return found, &stepError{"web", err}
	}
	found.web = webUp
	apiUp, err := isUp(ctx, c, widget, "-api")
	if err != nil {
		return found, &stepError{"api", err}
	}
	found.api = apiUp
	queueUp, err := isUp(ctx, c, widget, "-queue")
	if err != nil {
		return found, &stepError{"queue", err}
	}
	found.queue = queueUp
	storeUp, err := isUp(ctx, c, widget, "-store")
	if err != nil {
		return found, &stepError{"store", err}
	}
	found.store = storeUp
	migrationUp, err := isUp(ctx, c, widget, "-migration")
	if err != nil {
		return found, &stepError{"migration", err}
	}
	found.migration = migrationUp
	restoreUp, err := isUp(ctx, c, widget, "-restore")
	if err != nil {
		return found, &stepError{"restore", err}
	}
	found.restore = restoreUp
	return found, nil
}

type Suite struct{ client.Client }

func (r *Suite) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Owns(&appsv1.Deployment{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Suite) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	found, failure := survey(ctx, r.Client, widget)
	if failure != nil {
		return ctrl.Result{}, fmt.Errorf("%s: %w", failure.step, failure.cause)
	}
	if !found.web || !found.api || !found.queue || !found.store || found.migration || found.restore {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}
