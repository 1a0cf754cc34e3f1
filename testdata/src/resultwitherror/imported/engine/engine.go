package engine

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Engine struct {
	client.Client
	Kind client.Object
	Step func(context.Context, client.Object) error
}

func (r *Engine) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	object := r.Kind.DeepCopyObject().(client.Object)
	if err := r.Get(ctx, req.NamespacedName, object); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err // want `the delay is ignored`
	}
	return ctrl.Result{}, r.Step(ctx, object)
}

func (r *Engine) Start(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(r.Kind).Complete(r)
}
