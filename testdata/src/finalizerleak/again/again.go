// Package again drops the error of a cleanup that it does again before it lets go.
package again

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

// Twice tries early on every deletion, and again in earnest.
type Twice struct{ client.Client }

func (r *Twice) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.clean(ctx, widget); err != nil {
		log.Print(err)
	}
	return ctrl.Result{}, r.release(ctx, widget)
}

func (r *Twice) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}

func (r *Twice) clean(ctx context.Context, widget *api.Widget) error {
	return client.IgnoreNotFound(r.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}))
}

func (r *Twice) release(ctx context.Context, widget *api.Widget) error {
	if err := r.clean(ctx, widget); err != nil {
		return err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return r.Update(ctx, widget)
}
