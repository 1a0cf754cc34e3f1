// Package managed has controllers whose manager is made by a command that imports them.
package managed

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func (b *base) get(ctx context.Context, req ctrl.Request) (*api.Widget, error) {
	widget := new(api.Widget)
	return widget, b.Get(ctx, req.NamespacedName, widget)
}

func everyChange(mgr ctrl.Manager) *builder.Builder {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{})
}

func specChanges(mgr ctrl.Manager) *builder.Builder {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{}))
}

// Resynced gets the manager's resync, which only the command can see.
type Resynced struct{ base }

func (r *Resynced) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *Resynced) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil { // want `forgottenerror/stops`
		ctrl.LoggerFrom(ctx).Error(err, "launching")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// Filtered drops it.
type Filtered struct{ base }

func (r *Filtered) SetupWithManager(mgr ctrl.Manager) error { return specChanges(mgr).Complete(r) }

func (r *Filtered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil { // want `forgottenerror/stops`
		ctrl.LoggerFrom(ctx).Error(err, "launching")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}
