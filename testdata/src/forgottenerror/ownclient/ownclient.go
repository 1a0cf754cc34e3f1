// Package ownclient writes through interfaces of its own that have the client's methods.
package ownclient

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type store interface {
	Get(context.Context, client.ObjectKey, client.Object, ...client.GetOption) error
	Create(context.Context, client.Object, ...client.CreateOption) error
	Update(context.Context, client.Object, ...client.UpdateOption) error
}

type lenient struct{ client.Client }

func (l *lenient) Create(ctx context.Context, object client.Object, options ...client.CreateOption) error {
	if err := l.Client.Create(ctx, object, options...); err != nil { // want `Create of the Secret`
		ctrl.Log.Error(err, "cannot create")
	}
	return nil
}

func (l *lenient) Update(ctx context.Context, object client.Object, options ...client.UpdateOption) error {
	if err := l.Client.Update(ctx, object, options...); err != nil {
		ctrl.Log.Error(err, "cannot update")
		return err
	}
	return nil
}

type Reconciler struct{ store store }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.store.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.store.Update(ctx, &widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.store.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}})
}

func Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&Reconciler{store: &lenient{mgr.GetClient()}})
}
