// Package gathered hands its failures on in values of its own.
package gathered

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

type mishaps []error

func (m mishaps) Error() string { return errors.Join(m...).Error() }

// Lists returns a list of errors that is an error itself.
type Lists struct{ base }

func (r *Lists) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Lists) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var all mishaps
	for _, name := range []string{req.Name, req.Namespace} {
		if _, err := r.cloud.Launch(ctx, name); err != nil {
			all = append(all, err)
		}
	}
	if len(all) > 0 {
		return ctrl.Result{}, all
	}
	return ctrl.Result{}, nil
}

type grade string

const (
	passed grade = "passed"
	failed grade = "failed"
)

type Report struct {
	Grade grade
	Note  string
}

func conclude(report Report) (ctrl.Result, error) {
	if report.Grade != failed {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Grades tells a helper of the failure in a field of a literal.
type Grades struct{ base }

func (r *Grades) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Grades) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, req.Name); err != nil {
		return conclude(Report{Grade: failed, Note: "not launched"})
	}
	if err := r.cloud.Resize(ctx, req.Name, 2); err != nil { // want `forgottenerror/stops`
		return conclude(Report{Grade: passed, Note: "not resized"})
	}
	return ctrl.Result{}, nil
}

// Reserved gathers in a list with room for all, which one failure never reaches.
type Reserved struct{ base }

func (r *Reserved) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Reserved) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	failures := make([]error, 0, 2)
	failures = append(failures, r.cloud.Resize(ctx, req.Name, 1))
	if err := r.cloud.Resize(ctx, req.Namespace, 1); err != nil { // want `error of Resize is only logged`
		ctrl.Log.Error(err, "resizing")
	}
	return ctrl.Result{}, errors.Join(failures...)
}
