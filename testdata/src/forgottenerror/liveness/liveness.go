// Package liveness has reconcilers with one bug, which differ in whether anything can run them.
package liveness

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

// abandoned is made by nothing.
type abandoned struct{ cloud *cloud.Client }

func (r *abandoned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, req.Name); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// stranded is made only by a function that nothing calls.
type stranded struct{ cloud *cloud.Client }

func addStranded(mgr ctrl.Manager, machines *cloud.Client) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&stranded{machines})
}

func (r *stranded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, req.Name); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// offered is made by a function that importers can call.
type offered struct{ cloud *cloud.Client }

func AddOffered(mgr ctrl.Manager, machines *cloud.Client) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&offered{machines})
}

func (r *offered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, req.Name); err != nil { // want `forgottenerror/stops`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// Exported is left to importers to make.
type Exported struct{ Cloud *cloud.Client }

func (r *Exported) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if _, err := r.Cloud.Launch(ctx, req.Name); err != nil { // want `forgottenerror/stops`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}
