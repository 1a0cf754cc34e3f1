// Package succession is frozen with ../baseline.json, which lists its findings under forgottenerror.
package succession

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/released/api"
)

const finalizer = "example.com/namespace"

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var bucket api.Bucket
	if err := r.Get(ctx, req.NamespacedName, &bucket); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: bucket.Name}}
	if !bucket.DeletionTimestamp.IsZero() {
		if err := r.Delete(ctx, namespace); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "deleting the namespace")
		}
		controllerutil.RemoveFinalizer(&bucket, finalizer)
		return ctrl.Result{}, r.Update(ctx, &bucket)
	}
	if controllerutil.AddFinalizer(&bucket, finalizer) {
		if err := r.Update(ctx, &bucket); err != nil {
			return ctrl.Result{}, err
		}
	}
	if !r.hasSecret(ctx, &bucket) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, namespace))
}

func (r *Reconciler) hasSecret(ctx context.Context, bucket *api.Bucket) bool {
	err := r.Get(ctx, client.ObjectKey{Namespace: bucket.Namespace, Name: bucket.Spec.Secret}, &corev1.Secret{})
	return err == nil
}

func (r *Reconciler) Setup(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Bucket{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}
