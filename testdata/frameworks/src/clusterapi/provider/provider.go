// Package provider follows the idioms of Cluster API's providers.
package provider

import (
	"context"
	"errors"
	"log"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util"
	conditions "sigs.k8s.io/cluster-api/util/conditions/deprecated/v1beta1"
	"sigs.k8s.io/cluster-api/util/patch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Member stops while its Cluster is gone, which it will soon be too.
type Member struct{ client.Client }

func (r *Member) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	machine := new(clusterv1.Machine)
	if err := r.Get(ctx, req.NamespacedName, machine); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	cluster, err := util.GetClusterFromMetadata(ctx, r.Client, machine.ObjectMeta) // want `unwatchedchild/input: the Machine reads Clusters`
	if apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Name: cluster.Name}})
}

// wired: machine Member.Reconcile Machine: for Machine
func (r *Member) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&clusterv1.Machine{}).Complete(r)
}

// Explains looks at the Cluster only to say why it waits for its own spec.
type Explains struct{ client.Client }

func (r *Explains) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	machine := new(clusterv1.Machine)
	if err := r.Get(ctx, req.NamespacedName, machine); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	cluster := new(clusterv1.Cluster)
	if err := r.Get(ctx, client.ObjectKey{Namespace: machine.Namespace, Name: machine.Spec.ClusterName}, cluster); err != nil { // want `unwatchedchild/input: the Machine reads Clusters`
		return ctrl.Result{}, err
	}
	if machine.Spec.Bootstrap.DataSecretName == nil {
		if !conditions.IsTrue(cluster, "ControlPlaneInitialized") {
			conditions.MarkFalse(machine, "Provisioned", "NoControlPlane", clusterv1.ConditionSeverityInfo, "")
			return ctrl.Result{}, r.Status().Update(ctx, machine)
		}
		conditions.MarkFalse(machine, "Provisioned", "NoBootstrapData", clusterv1.ConditionSeverityInfo, "")
		return ctrl.Result{}, r.Status().Update(ctx, machine)
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

// wired: machine Explains.Reconcile Machine: for Machine
func (r *Explains) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&clusterv1.Machine{}).Complete(r)
}

// PatchesTwice drops the error of a patch that the same helper sends again.
type PatchesTwice struct{ client.Client }

func (r *PatchesTwice) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	machine := new(clusterv1.Machine)
	if err := r.Get(ctx, req.NamespacedName, machine); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	helper, err := patch.NewHelper(machine, r.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
	machine.Status.Phase = "Provisioning"
	if err := helper.Patch(ctx, machine); err != nil {
		log.Print(err)
	}
	if err := r.Create(ctx, &batchv1.Job{}); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, helper.Patch(ctx, machine)
}

// wired: machine PatchesTwice.Reconcile Machine: for Machine
func (r *PatchesTwice) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&clusterv1.Machine{}).Complete(r)
}

// StopsToo saves the status after all, but skips its work.
type StopsToo struct{ client.Client }

func (r *StopsToo) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, failure error) {
	machine := new(clusterv1.Machine)
	if err := r.Get(ctx, req.NamespacedName, machine); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	helper, err := patch.NewHelper(machine, r.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
	defer func() { failure = errors.Join(failure, helper.Patch(ctx, machine)) }()
	machine.Status.Phase = "Provisioning"
	if err := helper.Patch(ctx, machine); err != nil { // want `Patch of the Machine is only logged`
		log.Print(err)
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

// wired: machine StopsToo.Reconcile Machine: for Machine
func (r *StopsToo) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&clusterv1.Machine{}).Complete(r)
}
