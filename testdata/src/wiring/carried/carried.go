// Package carried has watches whose kinds travel through fields, slices and maps.
package carried

import (
	"context"
	"maps"
	"os"
	"reflect"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct {
	client.Client
	owned  []client.Object
	byName map[string]client.Object
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.Pod{})
}

func owning(mgr ctrl.Manager, name string, kinds ...client.Object) error {
	b := ctrl.NewControllerManagedBy(mgr).Named(name).For(&corev1.Pod{})
	for _, kind := range kinds {
		b = b.Owns(kind)
	}
	return b.Complete(&Reconciler{})
}

func (r *Reconciler) fill() {
	r.owned = append(r.owned, &corev1.Secret{}, &corev1.Service{})
	r.byName = map[string]client.Object{}
	r.byName["config"] = &corev1.ConfigMap{}
	r.byName[os.Getenv("NAME")] = &appsv1.Deployment{}
}

// wired: field Reconciler.Reconcile Pod: for Pod, owns Secret, owns Service
func Field(mgr ctrl.Manager) error {
	r := &Reconciler{}
	r.fill()
	return owning(mgr, "field", r.owned...)
}

// wired: values Reconciler.Reconcile Pod: for Pod, owns ConfigMap, owns Deployment
func MapValues(mgr ctrl.Manager) error {
	r := &Reconciler{}
	r.fill()
	return owning(mgr, "values", slices.Collect(maps.Values(r.byName))...)
}

// wired: joined Reconciler.Reconcile Pod: for Pod, owns Node, owns Secret, owns Service
func Joined(mgr ctrl.Manager) error {
	r := &Reconciler{}
	r.fill()
	return owning(mgr, "joined", slices.Concat(slices.Clone(r.owned), []client.Object{&corev1.Node{}})...)
}

type child struct {
	name string
	make func() client.Object
}

func children() map[client.Object]child {
	return map[client.Object]child{&corev1.Secret{}: {"service", func() client.Object { return &corev1.Service{} }}}
}

// wired: keys Reconciler.Reconcile Pod: for Pod, owns Secret, owns Service
func MapKeys(mgr ctrl.Manager) error {
	var kinds []client.Object
	for kind, c := range children() {
		kinds = append(kinds, kind, c.make())
	}
	return owning(mgr, "keys", kinds...)
}

var optional = []schema.GroupVersionKind{
	{Group: "route.example.com", Version: "v1", Kind: "Route"},
	schema.GroupVersion{Group: "mesh.example.com", Version: "v1"}.WithKind("Gateway"),
}

// wired: named Reconciler.Reconcile Pod: for Pod, owns Gateway, owns Route
func Named(mgr ctrl.Manager) error {
	var kinds []client.Object
	for _, gvk := range optional {
		object := &unstructured.Unstructured{}
		object.SetGroupVersionKind(gvk)
		kinds = append(kinds, object)
	}
	return owning(mgr, "named", kinds...)
}

// wired: spelled Reconciler.Reconcile Pod: for Pod, owns Route, owns Gateway, owns Probe, owns Tunnel
func Spelled(mgr ctrl.Manager) error {
	route := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "route.example.com/v1", "kind": "Route"}}
	gateway := &metav1.PartialObjectMetadata{}
	gateway.SetGroupVersionKind(schema.FromAPIVersionAndKind("mesh.example.com/v1", "Gateway"))
	probe := &unstructured.Unstructured{}
	probe.SetGroupVersionKind(schema.GroupKind{Group: "example.com", Kind: "Probe"}.WithVersion("v1"))
	tunnel := &unstructured.Unstructured{}
	tunnel.SetAPIVersion("tunnel.example.com/v1")
	tunnel.SetKind("Tunnel")
	return owning(mgr, "spelled", route, gateway, probe, tunnel)
}

// wired: versioned Reconciler.Reconcile Pod: for Pod, owns Route, owns Tunnel
func Versioned(mgr ctrl.Manager) error {
	var kinds []client.Object
	for _, name := range []string{"Route", "Tunnel"} {
		object := &unstructured.Unstructured{}
		object.SetKind(name)
		object.SetAPIVersion(os.Getenv("VERSION"))
		kinds = append(kinds, object)
	}
	return owning(mgr, "versioned", kinds...)
}

func fresh[T client.Object]() T {
	var none T
	return reflect.New(reflect.TypeOf(none).Elem()).Interface().(T)
}

func allocated[T any, P interface {
	*T
	client.Object
}]() client.Object {
	return P(new(T))
}

func like(example client.Object) client.Object {
	return reflect.New(reflect.TypeOf(example).Elem()).Interface().(client.Object)
}

// wired: made Reconciler.Reconcile Pod: for Pod, owns Secret, owns Service, owns Node, owns ConfigMap
func Made(mgr ctrl.Manager) error {
	return owning(mgr, "made", fresh[*corev1.Secret](), allocated[corev1.Service](), like(&corev1.Node{}),
		client.Object(&corev1.ConfigMap{}).DeepCopyObject().(client.Object))
}

type Labeller struct {
	Reconciler
	kind client.Object
}

// wired: late Reconciler.Reconcile Service: for Service
func (l *Labeller) SetupWithManager(mgr ctrl.Manager) error {
	l.kind = &corev1.Service{}
	return ctrl.NewControllerManagedBy(mgr).Named("late").For(l.kind).Complete(l)
}

// wired: partly Reconciler.Reconcile Pod: for Pod, owns Unstructured, unresolved
func PartlyKnown(mgr ctrl.Manager) error {
	var kinds []client.Object
	for _, name := range []string{"Route", os.Getenv("KIND")} {
		object := &unstructured.Unstructured{}
		object.SetKind(name)
		kinds = append(kinds, object)
	}
	return owning(mgr, "partly", kinds...)
}

// wired: extra Reconciler.Reconcile Pod: for Pod, owns Secret, owns, unresolved
func Extra(mgr ctrl.Manager, more []client.Object) error {
	return owning(mgr, "extra", append(more, &corev1.Secret{})...)
}
