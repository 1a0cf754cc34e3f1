// Package helpers makes its children behind interfaces and generic helpers.
package helpers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

var mine = labels.SelectorFromSet(labels.Set{"app": "widget"})

func ensure[T client.Object](ctx context.Context, c client.Client, owner client.Object, desired T) error {
	if err := controllerutil.SetControllerReference(owner, desired, c.Scheme()); err != nil {
		return err
	}
	existing := desired.DeepCopyObject().(T)
	if err := c.Get(ctx, client.ObjectKeyFromObject(desired), existing); !apierrors.IsNotFound(err) {
		return err
	}
	return c.Create(ctx, desired)
}

type generic struct{ client.Client }

func (r *generic) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, ensure(ctx, r.Client, &w, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Labels: map[string]string{"tier": "gold"}}}) // want `creates a Secret without the label app`
}

func Generic(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
		&corev1.Secret{}: {Label: mine},
	}}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Secret{}).Complete(&generic{Client: mgr.GetClient()})
}

func upsert[T any, P interface {
	*T
	client.Object
}](ctx context.Context, c client.Client, owner client.Object, edit func(P)) error {
	child := P(new(T)) // want `creates a Secret without the label app`
	child.SetName(owner.GetName())
	_, err := controllerutil.CreateOrUpdate(ctx, c, child, func() error {
		edit(child)
		return controllerutil.SetControllerReference(owner, child, c.Scheme())
	})
	return err
}

type fresh struct{ client.Client }

func (r *fresh) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, upsert(ctx, r.Client, &w, func(secret *corev1.Secret) { secret.Labels = map[string]string{"tier": "gold"} })
}

func Fresh(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
		&corev1.Secret{}: {Label: mine},
	}}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Secret{}).Complete(&fresh{Client: mgr.GetClient()})
}

type part interface {
	Build(w *api.Widget) client.Object
}

type credentials struct{}

func (credentials) Build(w *api.Widget) client.Object {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Labels: map[string]string{"tier": "gold"}}} // want `creates a Secret without the label app`
}

type endpoint struct{}

func (endpoint) Build(w *api.Widget) client.Object {
	return &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Labels: map[string]string{"app": "widget"}}}
}

type built struct{ client.Client }

func (r *built) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, p := range []part{credentials{}, endpoint{}} {
		child := p.Build(&w)
		_ = controllerutil.SetControllerReference(&w, child, r.Scheme())
		if err := r.Patch(ctx, child, client.Apply); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func Built(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
		&corev1.Secret{}: {Label: mine},
	}}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Secret{}).Complete(&built{Client: mgr.GetClient()})
}

// createIfMissing reads into the object that it goes on to create, which a failed read leaves as it was.
func createIfMissing(ctx context.Context, c client.Client, object client.Object) error {
	if err := c.Get(ctx, client.ObjectKeyFromObject(object), object); !apierrors.IsNotFound(err) {
		return err
	}
	return c.Create(ctx, object)
}

type reused struct{ client.Client }

func (r *reused) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, createIfMissing(ctx, r.Client, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Labels: map[string]string{"tier": "gold"}}}) // want `creates a Secret without the label app`
}

func Reused(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
		&corev1.Secret{}: {Label: mine},
	}}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Secret{}).Complete(&reused{Client: mgr.GetClient()})
}

// move creates what it has found, with the labels that it had.
func move(ctx context.Context, c client.Client, secret *corev1.Secret) error {
	if err := c.Get(ctx, client.ObjectKeyFromObject(secret), secret); err != nil {
		return err
	}
	secret.Namespace, secret.ResourceVersion = "other", ""
	return c.Create(ctx, secret)
}

type moved struct{ client.Client }

func (r *moved) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, move(ctx, r.Client, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Labels: map[string]string{"tier": "gold"}}})
}

func Moved(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
		&corev1.Secret{}: {Label: mine},
	}}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Secret{}).Complete(&moved{Client: mgr.GetClient()})
}

func mirror(ctx context.Context, c client.Client, desired client.Object) error {
	live := desired.DeepCopyObject().(client.Object)
	_, err := controllerutil.CreateOrUpdate(ctx, c, live, func() error {
		live.SetLabels(desired.GetLabels())
		return nil
	})
	return err
}

type copied struct{ client.Client }

func (r *copied) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, mirror(ctx, r.Client, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Labels: map[string]string{"tier": "gold"}}}) // want `creates a Secret without the label app`
}

func Copied(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
		&corev1.Secret{}: {Label: mine},
	}}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Secret{}).Complete(&copied{Client: mgr.GetClient()})
}

func applyUntyped(ctx context.Context, c client.Client, object runtime.Object) error {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	if err != nil {
		return err
	}
	return c.Apply(ctx, client.ApplyConfigurationFromUnstructured(&unstructured.Unstructured{Object: content}))
}

type converted struct{ client.Client }

func (r *converted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Labels: map[string]string{"tier": "gold"}}} // want `creates a Secret without the label app`
	_ = controllerutil.SetControllerReference(&w, secret, r.Scheme())
	return ctrl.Result{}, applyUntyped(ctx, r.Client, secret)
}

func Converted(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
		&corev1.Secret{}: {Label: mine},
	}}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Secret{}).Complete(&converted{Client: mgr.GetClient()})
}
