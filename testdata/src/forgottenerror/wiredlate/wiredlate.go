// Package wiredlate has a controller whose builder comes from main, so only main can say that nothing retries.
package wiredlate

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type Reconciler struct {
	client.Client
	NewBuilder func() *builder.Builder
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Get(ctx, req.NamespacedName, new(api.Widget)); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.configure(ctx)
	r.expose(ctx)
	return ctrl.Result{}, nil
}

func (r *Reconciler) configure(ctx context.Context) {
	if err := r.Create(ctx, &corev1.ConfigMap{}); err != nil {
		ctrl.Log.Error(err, "configuring")
	}
}

func (r *Reconciler) expose(ctx context.Context) {
	if err := r.Create(ctx, &corev1.Service{}); err != nil {
		ctrl.Log.Error(err, "exposing")
	}
}

func (r *Reconciler) Setup() error { return r.NewBuilder().For(&api.Widget{}).Complete(r) }
