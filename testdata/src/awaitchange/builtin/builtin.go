// Package builtin has controllers whose whole work is an edit of the built-in object that they reconcile.
package builtin

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

type Resumes struct{ base }

func (r *Resumes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&batchv1.Job{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Resumes) Reconcile(ctx context.Context, job *batchv1.Job) (ctrl.Result, error) {
	var database api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Namespace: job.Namespace, Name: job.Annotations["database"]}, &database); err != nil {
		return ctrl.Result{}, err
	}
	if !database.Status.Ready {
		return ctrl.Result{}, nil // want `awaitchange/object: .*Gadget`
	}
	job.Spec.Suspend = new(bool)
	return ctrl.Result{}, r.Update(ctx, job)
}

type Labels struct{ base }

func (r *Labels) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Labels) Reconcile(ctx context.Context, pod *corev1.Pod) (ctrl.Result, error) {
	if time.Since(pod.CreationTimestamp.Time) < time.Minute {
		return ctrl.Result{}, nil // want `waits until a time`
	}
	pod.Labels["warm"] = "true"
	return ctrl.Result{}, r.Update(ctx, pod)
}

type Polls struct{ base }

func (r *Polls) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&batchv1.Job{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Polls) Reconcile(ctx context.Context, job *batchv1.Job) (ctrl.Result, error) {
	var database api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Namespace: job.Namespace, Name: job.Annotations["database"]}, &database); err != nil {
		return ctrl.Result{}, err
	}
	if !database.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	job.Spec.Suspend = new(bool)
	return ctrl.Result{}, r.Update(ctx, job)
}

// AsWanted stops where there is nothing to hold back.
type AsWanted struct{ base }

func (r *AsWanted) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AsWanted) Reconcile(ctx context.Context, node *corev1.Node) (ctrl.Result, error) {
	var agent api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Name: node.Annotations["agent"]}, &agent); err != nil {
		return ctrl.Result{}, err
	}
	if agent.Status.Ready {
		return ctrl.Result{}, nil
	}
	node.Spec.Unschedulable = true
	return ctrl.Result{}, r.Update(ctx, node)
}
