// Package triggers holds a controller that several kinds trigger alike.
package triggers

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"example.com/fixtures/src/api"
)

// Renders has no kind of its own: an event of either kind makes it read everything again.
type Renders struct{ client.Client }

func (r *Renders) Setup(mgr ctrl.Manager) error {
	c, err := controller.New("renders", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	return errors.Join(
		c.Watch(source.Kind(mgr.GetCache(), client.Object(&api.Widget{}), &handler.EnqueueRequestForObject{})),
		c.Watch(source.Kind(mgr.GetCache(), client.Object(&api.Gadget{}), &handler.EnqueueRequestForObject{})),
	)
}

func (r *Renders) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	var widgets api.WidgetList
	var services corev1.ServiceList
	if err := r.List(ctx, &widgets); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.List(ctx, &services); err != nil { // want `unwatchedchild/input: .*reads Services`
		return ctrl.Result{}, err
	}
	replicas := int32(len(widgets.Items) + len(services.Items))
	return ctrl.Result{}, r.Update(ctx, &appsv1.Deployment{Spec: appsv1.DeploymentSpec{Replicas: &replicas}})
}
