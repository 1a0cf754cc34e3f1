// Package loops holds failures in loops, which a return leaves and a continue does not.
package loops

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

type StopsPruning struct{ base }

func (r *StopsPruning) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	for i := range pods.Items {
		if err := r.Delete(ctx, &pods.Items[i]); err != nil { // want `forgottenerror/stops`
			return ctrl.Result{}, nil
		}
	}
	return ctrl.Result{}, nil
}

type StopsLooking struct{ base }

func (r *StopsLooking) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for name := range widget.Labels {
		if _, err := r.cloud.Describe(ctx, name); err != nil { // want `forgottenerror/stops`
			return ctrl.Result{}, nil
		}
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type SkipsOne struct{ base }

func (r *SkipsOne) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for name := range widget.Labels {
		if err := r.cloud.Resize(ctx, name, 1); err != nil { // want `forgottenerror/continues`
			continue
		}
		ctrl.LoggerFrom(ctx).Info("resized")
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&StopsPruning{b}), wire(&StopsLooking{b}), wire(&SkipsOne{b}))
}
