package inputs

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

// Renders applies objects of any kind, and reads one of them.
type Renders struct {
	base
	rendered []*unstructured.Unstructured
}

func (r *Renders) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Renders) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for _, object := range r.rendered {
		if err := r.Patch(ctx, object, client.Apply); err != nil {
			return ctrl.Result{}, err
		}
	}
	var service corev1.Service
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &service); err != nil { // want `unwatchedchild/input: the Widget reads Services`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, service.Spec.ClusterIP, 1)
}

// Removes reads only what it deletes.
type Removes struct{ base }

func (r *Removes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Removes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var service corev1.Service
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &service); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Delete(ctx, &service)
}
