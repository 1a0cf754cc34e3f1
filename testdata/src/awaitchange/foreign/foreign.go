// Package foreign reconciles built-in kinds, whose status is written by others.
package foreign

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

type Pods struct{ base }

func (r *Pods) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).WithEventFilter(predicate.LabelChangedPredicate{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Pods) Reconcile(ctx context.Context, pod *corev1.Pod) (ctrl.Result, error) {
	if pod.Status.PodIP == "" {
		return ctrl.Result{}, nil // want `awaitchange/ownstatus: waits on the Pod's Status.PodIP, but every watch on Pods drops that change`
	}
	_, err := r.cloud.Launch(ctx, pod.Status.PodIP)
	return ctrl.Result{}, err
}

type Jobs struct{ base }

func (r *Jobs) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&batchv1.Job{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func hasEnded(job *batchv1.Job) bool { return job.Status.CompletionTime != nil }

func (r *Jobs) Reconcile(ctx context.Context, job *batchv1.Job) (ctrl.Result, error) {
	if !hasEnded(job) {
		return ctrl.Result{}, nil // want `awaitchange/ownstatus: waits on the Job's Status.CompletionTime`
	}
	_, err := r.cloud.Launch(ctx, job.Name)
	return ctrl.Result{}, err
}

// Unfiltered hears of the status.
type Unfiltered struct{ base }

func (r *Unfiltered) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&batchv1.Job{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unfiltered) Reconcile(ctx context.Context, job *batchv1.Job) (ctrl.Result, error) {
	if !hasEnded(job) {
		return ctrl.Result{}, nil
	}
	_, err := r.cloud.Launch(ctx, job.Name)
	return ctrl.Result{}, err
}

// Claims keeps its own state in an annotation.
type Claims struct{ base }

func (r *Claims) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.PersistentVolumeClaim{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Claims) Reconcile(ctx context.Context, claim *corev1.PersistentVolumeClaim) (ctrl.Result, error) {
	var restore batchv1.Job
	if err := r.Get(ctx, client.ObjectKeyFromObject(claim), &restore); err != nil {
		return ctrl.Result{}, err
	}
	if restore.Status.Succeeded == 0 {
		return ctrl.Result{}, nil // want `awaitchange/object: waits on the Job's Status.Succeeded, but nothing watches Jobs`
	}
	metav1.SetMetaDataAnnotation(&claim.ObjectMeta, "restored", "true")
	return ctrl.Result{}, r.Update(ctx, claim)
}

// Second shares its kind with the controller that fills in the id.
type Second struct{ base }

func (r *Second) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Second) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ExternalID == "" {
		return ctrl.Result{}, nil // want `awaitchange/ownstatus: waits on the Widget's Status.ExternalID`
	}
	if err := r.cloud.Resize(ctx, widget.Status.ExternalID, 1); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Sweeps has nothing to take away for a Pod that never had an address.
type Sweeps struct{ base }

func (r *Sweeps) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).WithEventFilter(predicate.LabelChangedPredicate{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Sweeps) Reconcile(ctx context.Context, pod *corev1.Pod) (ctrl.Result, error) {
	if pod.Status.PodIP == "" {
		return ctrl.Result{}, nil
	}
	_, err := r.cloud.Terminate(ctx, pod.Status.PodIP)
	return ctrl.Result{}, err
}
