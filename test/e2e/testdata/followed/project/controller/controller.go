package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/kit/store"
)

type Reconciler struct{ store.Store }

func Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(&Reconciler{store.Store{Client: mgr.GetClient()}})
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var settings corev1.ConfigMap
	if err := r.Client.Get(ctx, req.NamespacedName, &settings); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	quota, err := store.RemoteQuota()
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "could not read the quota")
		return ctrl.Result{}, nil
	}
	settings.Annotations = map[string]string{"quota": quota}
	if err := r.Seen(ctx, &settings); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "could not mark the settings")
		return ctrl.Result{}, nil
	}
	if err := r.Tidy(ctx, &settings); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "could not tidy the settings")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}
