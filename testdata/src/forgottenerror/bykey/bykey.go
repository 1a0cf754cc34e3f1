// Package bykey gathers the failures of a loop in a map, or keeps only the last.
package bykey

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

var zones = []string{"east", "west"}

type Counts struct{ base }

func (r *Counts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Counts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	failures := map[string]string{}
	for _, zone := range zones {
		if _, err := r.cloud.Launch(ctx, zone); err != nil { // want `forgottenerror/continues: the error of Launch is only turned into a message`
			failures[zone] = err.Error()
		}
	}
	widget.Status.Ready = len(failures) == 0
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Logs struct{ base }

func (r *Logs) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Logs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	failures := make(map[string]error)
	for _, zone := range zones {
		if err := r.cloud.Resize(ctx, zone, 1); err != nil { // want `forgottenerror/continues`
			failures[zone] = err
		}
	}
	ctrl.LoggerFrom(ctx).Info("resized", "failures", len(failures))
	return ctrl.Result{}, nil
}

type Returns struct{ base }

func (r *Returns) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Returns) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	failures := map[string]string{}
	for _, zone := range zones {
		if _, err := r.cloud.Launch(ctx, zone); err != nil {
			failures[zone] = err.Error()
		}
	}
	if len(failures) > 0 {
		return ctrl.Result{}, fmt.Errorf("launching: %v", failures)
	}
	return ctrl.Result{}, nil
}

type Joins struct{ base }

func (r *Joins) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Joins) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	failures := map[string]error{}
	for _, zone := range zones {
		if _, err := r.cloud.Launch(ctx, zone); err != nil {
			failures[zone] = err
		}
	}
	var all []error
	for _, err := range failures {
		all = append(all, err)
	}
	return ctrl.Result{}, errors.Join(all...)
}

type Collects struct{ base }

func (r *Collects) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Collects) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	failures := map[string]error{}
	for _, zone := range zones {
		if _, err := r.cloud.Launch(ctx, zone); err != nil {
			failures[zone] = err
		}
	}
	return ctrl.Result{}, errors.Join(slices.Collect(maps.Values(failures))...)
}

type Last struct{ base }

func (r *Last) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Last) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var err error
	for _, zone := range zones {
		if err = r.cloud.Resize(ctx, zone, 1); err != nil { // want `forgottenerror/continues`
			ctrl.LoggerFrom(ctx).Error(err, "going on to the next zone")
		}
	}
	return ctrl.Result{}, err
}

// Latest keeps the last failure, which no success replaces.
type Latest struct{ base }

func (r *Latest) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Latest) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var latest error
	for _, zone := range zones {
		if err := r.cloud.Resize(ctx, zone, 1); err != nil {
			latest = err
		}
	}
	return ctrl.Result{}, latest
}
