// Package openstack calls gophercloud, whose errors come out of a result.
package openstack

import (
	"context"
	"log"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/servers"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const finalizer = "example.com/server"

type base struct {
	client.Client
	compute *gophercloud.ServiceClient
}

type Deletes struct{ base }

// wired: node Deletes.Reconcile Node: for Node
func (r *Deletes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Deletes) Reconcile(ctx context.Context, node *corev1.Node) (ctrl.Result, error) {
	if node.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(node, finalizer) {
		return ctrl.Result{}, nil
	}
	if err := servers.Delete(ctx, r.compute, node.Name).ExtractErr(); err != nil {
		return ctrl.Result{}, err
	}
	if len(node.Finalizers) > 1 {
		return ctrl.Result{RequeueAfter: time.Second}, nil // want `finalizerequeue/unguarded: .* Delete succeeded`
	}
	controllerutil.RemoveFinalizer(node, finalizer)
	return ctrl.Result{}, r.Update(ctx, node)
}

type Reads struct{ base }

// wired: node Reads.Reconcile Node: for Node
func (r *Reads) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Reads) Reconcile(ctx context.Context, node *corev1.Node) (ctrl.Result, error) {
	result := servers.Get(ctx, r.compute, node.Name)
	server, err := result.Extract() // want `forgottenerror/stops`
	if err != nil {
		log.Print(err)
		return ctrl.Result{}, nil
	}
	node.Spec.ProviderID = server.ID
	return ctrl.Result{}, r.Update(ctx, node)
}
