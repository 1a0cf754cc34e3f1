// Package kinds writes the status of kinds that the API server treats in a way of their own.
package kinds

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=fl

type Flat struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Status api.Status
}

func (o *Flat) DeepCopyObject() runtime.Object { return new(*o) }

// +kubebuilder:object:root=true

type ByHand struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Status api.Status
}

func (o *ByHand) DeepCopyObject() runtime.Object { return new(*o) }

type NoSubresource struct{ client.Client }

func (r *NoSubresource) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w Flat
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := w.DeepCopyObject().(client.Object)
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Patch(ctx, &w, client.MergeFrom(before)) // want `loststatus/absent: a Flat has no status subresource`
}

type NoStatus struct{ client.Client }

func (r *NoStatus) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w corev1.ConfigMap
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.SubResource("status").Update(ctx, &w) // want `loststatus/absent: a ConfigMap has no status subresource`
}

// MayHaveOne has markers for its Go code alone.
type MayHaveOne struct{ client.Client }

func (r *MayHaveOne) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w ByHand
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, &w)
}

type Labels struct{ client.Client }

func (r *Labels) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w appsv1.Deployment
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Labels["audited"] = "true"
	return ctrl.Result{}, r.Status().Update(ctx, &w) // want `loststatus/spec: Labels\[audited\] is changed`
}

type Annotations struct{ client.Client }

func (r *Annotations) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w appsv1.Deployment
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Annotations["audited"] = "true"
	return ctrl.Result{}, r.Status().Update(ctx, &w)
}

type SetLabels struct{ client.Client }

func (r *SetLabels) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w appsv1.StatefulSet
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Labels["audited"] = "true"
	return ctrl.Result{}, r.Status().Update(ctx, &w)
}

type Attachment struct{ client.Client }

func (r *Attachment) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w storagev1.VolumeAttachment
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	controllerutil.AddFinalizer(&w, api.Finalizer)
	w.Status.Attached = true
	return ctrl.Result{}, r.Status().Update(ctx, &w) // want `loststatus/spec: Finalizers is changed`
}
