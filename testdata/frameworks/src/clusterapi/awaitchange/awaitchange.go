// Package awaitchange waits for a Cluster's infrastructure behind the predicates that Cluster API publishes.
package awaitchange

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/predicates"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type base struct {
	client.Client
	toMachines handler.MapFunc
}

func (r *base) watch(mgr ctrl.Manager, clusters predicate.Predicate) *builder.Builder {
	return ctrl.NewControllerManagedBy(mgr).For(&clusterv1.Machine{}).
		Watches(&clusterv1.Cluster{}, handler.EnqueueRequestsFromMapFunc(r.toMachines), builder.WithPredicates(clusters))
}

func (r *base) isProvisioned(ctx context.Context, machine *clusterv1.Machine) (bool, error) {
	var cluster clusterv1.Cluster
	if err := r.Get(ctx, client.ObjectKey{Namespace: machine.Namespace, Name: machine.Spec.ClusterName}, &cluster); err != nil {
		return false, err
	}
	return cluster.Status.Phase == "Provisioned", nil
}

type HearsOfPauses struct{ base }

// wired: machine HearsOfPauses.Reconcile Machine: for Machine, watches Cluster (no status)
func (r *HearsOfPauses) Setup(mgr ctrl.Manager) error {
	return r.watch(mgr, predicates.ClusterPausedTransitions(mgr.GetScheme(), mgr.GetLogger())).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *HearsOfPauses) Reconcile(ctx context.Context, machine *clusterv1.Machine) (ctrl.Result, error) {
	isProvisioned, err := r.isProvisioned(ctx, machine)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !isProvisioned {
		return ctrl.Result{}, nil // want `awaitchange/object: .* every watch on Clusters drops that change`
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

type HearsOfProgress struct{ base }

// wired: machine HearsOfProgress.Reconcile Machine: for Machine, watches Cluster (no resync)
func (r *HearsOfProgress) Setup(mgr ctrl.Manager) error {
	progress := predicates.ClusterPausedTransitionsOrInfrastructureProvisioned(mgr.GetScheme(), mgr.GetLogger())
	return r.watch(mgr, progress).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *HearsOfProgress) Reconcile(ctx context.Context, machine *clusterv1.Machine) (ctrl.Result, error) {
	isProvisioned, err := r.isProvisioned(ctx, machine)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !isProvisioned {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}
