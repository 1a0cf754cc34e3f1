package awaitchange

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type MissesItsOwner struct{ base }

// wired: machinepool MissesItsOwner.Reconcile MachinePool: for MachinePool (no status)
func (r *MissesItsOwner) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&clusterv1.MachinePool{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *MissesItsOwner) Reconcile(ctx context.Context, pool *clusterv1.MachinePool) (ctrl.Result, error) {
	cluster, err := util.GetOwnerCluster(ctx, r.Client, pool.ObjectMeta)
	if err != nil {
		return ctrl.Result{}, err
	}
	if cluster == nil {
		return ctrl.Result{}, nil // want `awaitchange/object: waits for a Cluster to become its owner, but every watch on MachinePools drops that change`
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

type AsksAHelper struct{ base }

// wired: machinepool AsksAHelper.Reconcile MachinePool: for MachinePool (no status)
func (r *AsksAHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&clusterv1.MachinePool{}).WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *base) isAdopted(ctx context.Context, pool *clusterv1.MachinePool) (bool, error) {
	machine, err := util.GetOwnerMachine(ctx, r.Client, pool.ObjectMeta)
	if err != nil || machine == nil {
		return false, err
	}
	return true, nil
}

func (r *AsksAHelper) Reconcile(ctx context.Context, pool *clusterv1.MachinePool) (ctrl.Result, error) {
	isAdopted, err := r.isAdopted(ctx, pool)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !isAdopted {
		return ctrl.Result{}, nil // want `awaitchange/object: waits for a Machine to become its owner`
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

type HearsOfItsOwner struct{ base }

// wired: machinepool HearsOfItsOwner.Reconcile MachinePool: for MachinePool
func (r *HearsOfItsOwner) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&clusterv1.MachinePool{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *HearsOfItsOwner) Reconcile(ctx context.Context, pool *clusterv1.MachinePool) (ctrl.Result, error) {
	cluster, err := util.GetOwnerCluster(ctx, r.Client, pool.ObjectMeta)
	if err != nil || cluster == nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

// ReadsByName gets its own object from the library. Its status is then work that a wait skips.
type ReadsByName struct{ base }

// wired: cluster ReadsByName.Reconcile Cluster: for Cluster (no status)
func (r *ReadsByName) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&clusterv1.Cluster{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}

func (r *ReadsByName) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cluster, err := util.GetClusterByName(ctx, r.Client, req.Namespace, req.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	job := &batchv1.Job{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: cluster.Namespace, Name: cluster.Spec.InfrastructureRef.Name}, job); err != nil {
		return ctrl.Result{}, err
	}
	if job.Status.Succeeded == 0 {
		return ctrl.Result{}, nil // want `waits on the Job's Status.Succeeded`
	}
	cluster.Status.Phase = "Provisioned"
	return ctrl.Result{}, r.Status().Update(ctx, cluster)
}
