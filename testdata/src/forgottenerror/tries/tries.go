// Package tries tries a write several times within one pass.
package tries

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

// RunsOut goes on as if all were well after its last try.
type RunsOut struct{ client.Client }

func (r *RunsOut) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *RunsOut) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for range 3 {
		err := r.Create(ctx, &corev1.Service{}) // want `the error of the Create of the Service`
		if err == nil {
			break
		}
		ctrl.LoggerFrom(ctx).Error(err, "trying again")
	}
	return ctrl.Result{}, nil
}

// GivesUp counts the tries in the failure's branch.
type GivesUp struct{ client.Client }

func (r *GivesUp) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *GivesUp) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for try := 0; ; try++ {
		if err := r.Create(ctx, &corev1.Service{}); err != nil { // want `the error of the Create of the Service`
			if try < 4 {
				continue
			}
			ctrl.LoggerFrom(ctx).Error(err, "giving up")
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, nil
	}
}

// ReturnsLast hands on the failure of the last try, so nothing comes to its final return.
type ReturnsLast struct{ client.Client }

func (r *ReturnsLast) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ReturnsLast) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for try := 1; try <= 3; try++ {
		err := r.Create(ctx, &corev1.Service{})
		if err == nil {
			break
		}
		if try == 3 {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// KeepsLast returns whatever the last try gave.
type KeepsLast struct{ client.Client }

func (r *KeepsLast) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *KeepsLast) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var err error
	for try := 0; try < 3; try++ {
		if err = r.Create(ctx, &corev1.Service{}); err == nil {
			break
		}
	}
	return ctrl.Result{}, err
}

// Insists stops only with the manager.
type Insists struct{ client.Client }

func (r *Insists) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Insists) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for ctx.Err() == nil {
		if err := r.Create(ctx, &corev1.Service{}); err == nil {
			break
		}
	}
	return ctrl.Result{}, nil
}
