package wakers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// ReadsWatched lists a kind whose informer has synced before any pass.
type ReadsWatched struct{ base }

func (r *ReadsWatched) SetupWithManager(mgr ctrl.Manager) error {
	return specChanges(mgr).Owns(&api.Gadget{}).Complete(r)
}

func (r *ReadsWatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.List(ctx, &api.GadgetList{}); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}

// ReadsUnwatched may have to start the informer.
type ReadsUnwatched struct{ base }

func (r *ReadsUnwatched) SetupWithManager(mgr ctrl.Manager) error {
	return everyChange(mgr).Complete(r)
}

func (r *ReadsUnwatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.List(ctx, &corev1.ServiceList{}); err != nil { // want `forgottenerror/firstread`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}

// ReadsMetadataWatched needs another informer than the one that it watches.
type ReadsMetadataWatched struct{ base }

func (r *ReadsMetadataWatched) SetupWithManager(mgr ctrl.Manager) error {
	return specChanges(mgr).Owns(&corev1.Node{}, builder.OnlyMetadata).Complete(r)
}

func (r *ReadsMetadataWatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.List(ctx, &corev1.NodeList{}); err != nil { // want `forgottenerror/firstread`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}

// ReadsUncached lists through the API reader.
type ReadsUncached struct {
	base
	reader client.Reader
}

func (r *ReadsUncached) SetupWithManager(mgr ctrl.Manager) error {
	r.reader = mgr.GetAPIReader()
	return specChanges(mgr).Complete(r)
}

func (r *ReadsUncached) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.reader.List(ctx, &api.WidgetList{}); err != nil { // want `forgottenerror/stops`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}

// ReadsUntyped lists unstructured objects, which are not cached by default.
type ReadsUntyped struct{ base }

func (r *ReadsUntyped) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *ReadsUntyped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.List(ctx, &unstructured.UnstructuredList{}); err != nil { // want `forgottenerror/stops`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}

// ReadsOwnClient has a client of its own that reads from the manager's cache.
type ReadsOwnClient struct {
	base
	own client.Client
}

func (r *ReadsOwnClient) SetupWithManager(mgr ctrl.Manager) error {
	own, err := client.New(mgr.GetConfig(), client.Options{Cache: &client.CacheOptions{Reader: mgr.GetCache()}})
	if err != nil {
		return err
	}
	r.own = own
	return specChanges(mgr).Complete(r)
}

func (r *ReadsOwnClient) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.own.List(ctx, &api.WidgetList{}); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}

// ReadsThenWrites loses a write, and a cached read stands before it.
type ReadsThenWrites struct{ base }

func (r *ReadsThenWrites) SetupWithManager(mgr ctrl.Manager) error {
	return everyChange(mgr).Complete(r)
}

func (r *ReadsThenWrites) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.publish(ctx); err != nil { // want `forgottenerror/stops`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

func (r *ReadsThenWrites) publish(ctx context.Context) error {
	if err := r.List(ctx, &corev1.ServiceList{}); err != nil {
		return err
	}
	return r.Create(ctx, &corev1.ConfigMap{})
}

// ReadsAnyKind gets an object of a kind that its maker chooses, and which it may well watch.
type ReadsAnyKind struct {
	base
	object client.Object
}

func (r *ReadsAnyKind) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *ReadsAnyKind) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Name: "settings"}, r.object); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}
