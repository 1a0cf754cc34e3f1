package clients

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// fleet writes to other clusters, whose Secrets the manager's cache is not meant to hold.
type fleet struct {
	client.Client
	members map[string]client.Client
	connect func(name string) client.Client
}

func (r *fleet) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.members[req.Name].Create(ctx, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.connect(req.Name).Create(ctx, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Secret{})
}

func Fleet(config *rest.Config, members map[string]client.Client, connect func(string) client.Client) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
		&corev1.Secret{}: {Label: mine},
	}}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&fleet{mgr.GetClient(), members, connect})
}
