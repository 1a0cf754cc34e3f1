// Package imagejob carries an incident over from a kube-rs operator: a controller starts a Job
// to measure an image, and awaits a change without watching Jobs.
package imagejob

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

func startJob(ctx context.Context, c client.Client, image *api.Widget) error {
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: image.Namespace, Name: image.Name}}
	if err := ctrl.SetControllerReference(image, job, c.Scheme()); err != nil {
		return err
	}
	return c.Create(ctx, job)
}

type Before struct{ client.Client }

func (r *Before) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Before) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var job batchv1.Job
	if err := r.Get(ctx, req.NamespacedName, &job); apierrors.IsNotFound(err) {
		return ctrl.Result{}, startJob(ctx, r.Client, &widget) // want `the Job that it has just made`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if job.Status.CompletionTime == nil {
		return ctrl.Result{}, nil // want `nothing watches Jobs`
	}
	widget.Status.Phase = api.Done
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

type After struct{ client.Client }

func (r *After) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{}).Complete(r)
}

func (r *After) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var job batchv1.Job
	if err := r.Get(ctx, req.NamespacedName, &job); apierrors.IsNotFound(err) {
		return ctrl.Result{}, startJob(ctx, r.Client, &widget)
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if job.Status.CompletionTime == nil {
		return ctrl.Result{}, nil
	}
	widget.Status.Phase = api.Done
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}
