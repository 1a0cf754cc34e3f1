package picked

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// renews turns away every key but one.
type renews struct {
	client.Client
	name string
}

func (r *renews) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if req.Name != r.name {
		return ctrl.Result{}, nil
	}
	var secret corev1.Secret
	if err := r.Get(ctx, req.NamespacedName, &secret); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Update(ctx, &secret)
}

// evicts reads each pod, and leaves alone those without its label.
type evicts struct{ client.Client }

func (r *evicts) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var pod corev1.Pod
	if err := r.Get(ctx, req.NamespacedName, &pod); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if pod.Labels["evict"] != "now" {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Delete(ctx, &pod)
}

// sorts has work for every ConfigMap, whatever its label.
type sorts struct{ client.Client }

func (r *sorts) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var settings corev1.ConfigMap
	if err := r.Get(ctx, req.NamespacedName, &settings); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if settings.Labels["stale"] == "true" {
		return ctrl.Result{}, r.Delete(ctx, &settings)
	}
	return ctrl.Result{}, r.Update(ctx, &settings)
}

func InThePass(config *rest.Config, name string) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `every Secret in the cluster, although renews picks a few by name` `every Pod in the cluster, although evicts picks a few by label`
	if err != nil {
		return err
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{}).Complete(&renews{mgr.GetClient(), name}); err != nil {
		return err
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(&evicts{mgr.GetClient()}); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(&sorts{mgr.GetClient()})
}
