// Package registry holds passes that change nothing, and keep what they read in the process.
package registry

import (
	"context"
	"errors"
	"sync"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"example.com/fixtures/src/api"
)

type Caches struct {
	client.Client
	images sync.Map
}

func (r *Caches) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Caches) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &gadget); err != nil { // want `unwatchedchild/input: .*reads Gadgets`
		return ctrl.Result{}, err
	}
	r.images.Store(widget.Name, gadget.Spec.Image)
	return ctrl.Result{}, nil
}

// Renders has no kind of its own: an event of either kind makes it read everything again.
type Renders struct {
	client.Client
	rendered chan<- int
}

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
	r.rendered <- len(widgets.Items) + len(services.Items)
	return ctrl.Result{}, nil
}
