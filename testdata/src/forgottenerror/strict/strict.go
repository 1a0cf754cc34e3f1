package strict

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var old batchv1.JobList
	if err := r.List(ctx, &old); err != nil {
		return ctrl.Result{}, err
	}
	for i := range old.Items {
		if err := r.Delete(ctx, &old.Items[i]); err != nil { // want `Delete of the Job`
			ctrl.LoggerFrom(ctx).Error(err, "pruning a job")
		}
	}
	_ = r.announce(ctx)
	_ = r.Status().Update(ctx, widget) // want `Update of the Widget's status`
	return ctrl.Result{}, nil
}

//reconcilelint:besteffort
func (r *Reconciler) announce(ctx context.Context) error { return r.Create(ctx, &corev1.ConfigMap{}) }
