package awaitchange

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type MissesBootstrapData struct{ base }

// wired: machinepool MissesBootstrapData.Reconcile MachinePool: for MachinePool
func (r *MissesBootstrapData) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&clusterv1.MachinePool{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *MissesBootstrapData) Reconcile(ctx context.Context, pool *clusterv1.MachinePool) (ctrl.Result, error) {
	var machine clusterv1.Machine
	if err := r.Get(ctx, client.ObjectKeyFromObject(pool), &machine); err != nil {
		return ctrl.Result{}, err
	}
	if machine.Spec.Bootstrap.DataSecretName == nil {
		return ctrl.Result{}, nil // want `awaitchange/object: waits on the Machine's Spec.Bootstrap.DataSecretName, but nothing watches Machines`
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}
