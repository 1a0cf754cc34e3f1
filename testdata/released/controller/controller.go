// Package controller is the frozen input of ../baseline.json, which the first release wrote. Do not edit it.
package controller

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/released/api"
)

const finalizer = "example.com/bucket"

// Storage is a service outside the cluster.
type Storage interface {
	//reconcilelint:external
	DeleteBucket(ctx context.Context, name string) error
}

type Reconciler struct {
	client.Client
	Storage Storage
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var bucket api.Bucket
	if err := r.Get(ctx, req.NamespacedName, &bucket); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !bucket.DeletionTimestamp.IsZero() {
		if err := r.Storage.DeleteBucket(ctx, bucket.Name); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "deleting the bucket")
		}
		controllerutil.RemoveFinalizer(&bucket, finalizer)
		return ctrl.Result{}, r.Update(ctx, &bucket)
	}
	if controllerutil.AddFinalizer(&bucket, finalizer) {
		return ctrl.Result{}, r.Update(ctx, &bucket)
	}
	var secret corev1.Secret
	if err := r.Get(ctx, client.ObjectKey{Namespace: bucket.Namespace, Name: bucket.Spec.Secret}, &secret); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	meta := metav1.ObjectMeta{Namespace: bucket.Namespace, Name: bucket.Name}
	service := &corev1.Service{ObjectMeta: meta}
	if err := r.adopt(ctx, &bucket, service); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "creating the service")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.adopt(ctx, &bucket, &batchv1.Job{ObjectMeta: meta})
}

func (r *Reconciler) adopt(ctx context.Context, bucket *api.Bucket, child client.Object) error {
	if err := controllerutil.SetControllerReference(bucket, child, r.Scheme()); err != nil {
		panic(err)
	}
	return client.IgnoreAlreadyExists(r.Create(ctx, child))
}

func (r *Reconciler) Setup(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Bucket{}).Owns(&corev1.Service{}).Owns(&batchv1.Job{}).Complete(r)
}
