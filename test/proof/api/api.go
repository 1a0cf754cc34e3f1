// Package api holds the custom resource that the controllers reconcile.
package api

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Finalizer is the finalizer that the controllers put on a Widget.
const Finalizer = "proof.example.com/cleanup"

// GroupVersion is where crds.yaml serves Widgets.
var GroupVersion = schema.GroupVersion{Group: "proof.example.com", Version: "v1"}

// AddToScheme registers Widget.
func AddToScheme(scheme *runtime.Scheme) {
	scheme.AddKnownTypes(GroupVersion, &Widget{}, &WidgetList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
}

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status

// Widget asks for a ConfigMap or for an instance at the broker, depending on the controller.
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   WidgetSpec   `json:"spec"`
	Status WidgetStatus `json:"status"`
}

// WidgetSpec is what the user asks for.
type WidgetSpec struct {
	Color string `json:"color,omitempty"`
}

// WidgetStatus is what the controller reports.
type WidgetStatus struct {
	Ready         bool        `json:"ready,omitempty"`
	Deprovisioned bool        `json:"deprovisioned,omitempty"`
	LastSync      metav1.Time `json:"lastSync,omitzero"`
}

// WidgetList is a list of Widgets.
type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Widget `json:"items"`
}

// DeepCopy copies a Widget.
func (w *Widget) DeepCopy() *Widget {
	copied := *w
	copied.ObjectMeta = *w.ObjectMeta.DeepCopy()
	return &copied
}

// DeepCopyObject makes Widget a runtime.Object.
func (w *Widget) DeepCopyObject() runtime.Object { return w.DeepCopy() }

// DeepCopyObject makes WidgetList a runtime.Object.
func (l *WidgetList) DeepCopyObject() runtime.Object {
	copied := &WidgetList{TypeMeta: l.TypeMeta}
	l.DeepCopyInto(&copied.ListMeta)
	for i := range l.Items {
		copied.Items = append(copied.Items, *l.Items[i].DeepCopy())
	}
	return copied
}
