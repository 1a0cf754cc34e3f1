// Package picked has a helper whose Result depends on the options that it is given.
package picked

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// Notes passes only an option that asks for nothing.
type Notes struct {
	client.Client
	Usual option
}

func (r *Notes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.save(ctx, widget, r.Usual); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func (r *Notes) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}

type option interface{ result() ctrl.Result }

type quiet struct{}

func (quiet) result() ctrl.Result { return ctrl.Result{} }

type again struct{}

func (again) result() ctrl.Result { return ctrl.Result{RequeueAfter: time.Minute} }

// Options are those that there are.
var Options = []option{quiet{}, again{}}

func (r *Notes) save(ctx context.Context, widget *api.Widget, options ...option) (ctrl.Result, error) {
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	for _, o := range options {
		if result := o.result(); result.RequeueAfter > 0 {
			return result, nil
		}
	}
	return ctrl.Result{}, nil
}
