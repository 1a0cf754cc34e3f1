// Package indirect makes its children through code that does not know their kinds.
package indirect

import (
	"context"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

type part interface {
	Blank(*api.Widget) client.Object
}

type servicePart struct{}

func (servicePart) Blank(widget *api.Widget) client.Object {
	return &corev1.Service{ObjectMeta: like(widget)}
}

type configPart struct{}

func (configPart) Blank(widget *api.Widget) client.Object {
	return &corev1.ConfigMap{ObjectMeta: like(widget)}
}

type Parts struct{ base }

func (r *Parts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Service{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Parts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for _, p := range []part{servicePart{}, configPart{}} {
		object := p.Blank(widget)
		own := func() error { return ctrl.SetControllerReference(widget, object, r.Scheme()) }
		if _, err := ctrl.CreateOrUpdate(ctx, r.Client, object, own); err != nil { // want `controls ConfigMaps that nothing watches`
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

type Generic struct{ base }

func (r *Generic) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Generic) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, ensure(ctx, r.Client, widget, &corev1.Secret{ObjectMeta: like(widget)})
}

func ensure[T any, P interface {
	*T
	client.Object
}](ctx context.Context, c client.Client, owner client.Object, wanted P) error {
	if err := ctrl.SetControllerReference(owner, wanted, c.Scheme()); err != nil {
		return err
	}
	if err := c.Get(ctx, client.ObjectKeyFromObject(wanted), P(new(T))); !apierrors.IsNotFound(err) {
		return err
	}
	return c.Create(ctx, wanted) // want `controls Secrets that nothing watches`
}

type Reflected struct{ base }

func (r *Reflected) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Reflected) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.ensure(ctx, widget, &appsv1.Deployment{ObjectMeta: like(widget)})
}

func (b *base) ensure(ctx context.Context, owner, wanted client.Object) error {
	if err := ctrl.SetControllerReference(owner, wanted, b.Scheme()); err != nil {
		return err
	}
	found := reflect.New(reflect.TypeOf(wanted).Elem()).Interface().(client.Object)
	if err := b.Get(ctx, client.ObjectKeyFromObject(wanted), found); !apierrors.IsNotFound(err) {
		return err
	}
	return b.Create(ctx, wanted) // want `controls Deployments that nothing watches`
}

// Insists creates on every pass, and so whenever there is none.
type Insists struct{ base }

func (r *Insists) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Insists) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	service := &corev1.Service{ObjectMeta: like(widget)}
	if err := ctrl.SetControllerReference(widget, service, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	err := r.Create(ctx, service)
	if apierrors.IsAlreadyExists(err) {
		err = r.Update(ctx, service) // want `controls Services that nothing watches`
	}
	return ctrl.Result{}, err
}

func like(widget *api.Widget) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}
}
