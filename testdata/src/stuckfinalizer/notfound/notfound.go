package notfound

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Deletes struct{ client.Client }

func (r *Deletes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}
	if err := r.Delete(ctx, namespace); err != nil { // want `once the Namespace is gone, NotFound from Delete ends every pass before the finalizer is removed, so the Widget is never deleted`
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Returns takes NotFound for success, and leaves before the removal.
type Returns struct{ client.Client }

func (r *Returns) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &gadget); err != nil { // want `once the Gadget is gone, NotFound from Get`
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Delete(ctx, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Shares uses one helper on both paths; only the deletion path is wrong to return its error.
type Shares struct{ client.Client }

func (r *Shares) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, r.syncGadget(ctx, widget)
	}
	if err := r.syncGadget(ctx, widget); err != nil { // want `NotFound from syncGadget ends every pass`
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func (r *Shares) syncGadget(ctx context.Context, widget *api.Widget) error {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &gadget); err != nil {
		return fmt.Errorf("getting the gadget: %w", err)
	}
	return r.Update(ctx, &gadget)
}

// Early needs its dependency before it looks at the deletion timestamp.
type Early struct{ client.Client }

func (r *Early) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, new(api.Gadget)); err != nil { // want `stuckfinalizer/notfound: once the Gadget is gone`
		return ctrl.Result{}, err
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
