// Package converted fetches its object as unstructured content, and saves a typed copy of that.
package converted

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func blank() *unstructured.Unstructured {
	object := new(unstructured.Unstructured)
	object.SetGroupVersionKind(schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "Widget"})
	return object
}

type Stamps struct{ base }

func (r *Stamps) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Stamps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	fetched := blank()
	if err := r.Get(ctx, req.NamespacedName, fetched); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var widget api.Widget
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(fetched.Object, &widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Time = metav1.Now() // want `Status.Time`
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

func (b base) load(ctx context.Context, key client.ObjectKey) (*api.Widget, error) {
	fetched, widget := blank(), new(api.Widget)
	if err := b.Get(ctx, key, fetched); err != nil {
		return nil, err
	}
	return widget, runtime.DefaultUnstructuredConverter.FromUnstructured(fetched.UnstructuredContent(), widget)
}

type InHelper struct{ base }

func (r *InHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *InHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.load(ctx, req.NamespacedName)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Message = "seen at " + time.Now().String() // want `Status.Message`
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Another stamps an object of another kind, which nothing watches.
type Another struct{ base }

func (r *Another) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Another) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	fetched := new(unstructured.Unstructured)
	fetched.SetGroupVersionKind(schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "Gadget"})
	if err := r.Get(ctx, client.ObjectKey{Namespace: req.Namespace, Name: "ledger"}, fetched); err != nil {
		return ctrl.Result{}, err
	}
	var ledger api.Gadget
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(fetched.Object, &ledger); err != nil {
		return ctrl.Result{}, err
	}
	ledger.Status.Time = metav1.Now()
	return ctrl.Result{}, r.Status().Update(ctx, &ledger)
}
