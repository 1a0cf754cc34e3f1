// Package stamp labels objects that already exist.
package stamp

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type wrongValue struct{ client.Client }

func (r *wrongValue) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return ctrl.Result{}, err
	}
	secret.Labels["watched"] = "yes"
	return ctrl.Result{}, r.Update(ctx, secret) // want `saves a Secret with the label watched set to "yes"`
}

type otherLabel struct{ client.Client }

func (r *otherLabel) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return ctrl.Result{}, err
	}
	secret.Labels["seen"] = "yes"
	return ctrl.Result{}, r.Update(ctx, secret)
}

// release takes a Secret that it reconciles out of the cache on purpose.
type release struct{ client.Client }

func (r *release) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return ctrl.Result{}, err
	}
	secret.Labels["watched"] = "false"
	return ctrl.Result{}, r.Update(ctx, secret)
}

func Run(config *rest.Config) error {
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&corev1.Secret{}: {Label: labels.Set{"watched": "true"}.AsSelector()},
	}
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	_ = ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&wrongValue{mgr.GetClient()})
	_ = ctrl.NewControllerManagedBy(mgr).For(&api.Gadget{}).Complete(&otherLabel{mgr.GetClient()})
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{}).Complete(&release{mgr.GetClient()})
}
