// Package api holds the custom resources that the fixtures reconcile.
package api

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Finalizer is the finalizer that the fixtures put on a Widget.
const Finalizer = "example.com/cleanup"

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status

// Widget is the kind that most fixtures reconcile.
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   Spec   `json:"spec,omitempty"`
	Status Status `json:"status,omitempty"`
}

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status

// Gadget is a second kind, which a Widget may own or depend on.
type Gadget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   Spec   `json:"spec,omitempty"`
	Status Status `json:"status,omitempty"`
}

// Spec is shared by both kinds.
type Spec struct {
	Image    string          `json:"image,omitempty"`
	Ref      string          `json:"ref,omitempty"`
	Replicas int32           `json:"replicas,omitempty"`
	Paused   bool            `json:"paused,omitempty"`
	TTL      metav1.Duration `json:"ttl,omitempty"`
}

// Phase is the state of an object.
type Phase string

// The phases.
const (
	Pending Phase = "Pending"
	Running Phase = "Running"
	Done    Phase = "Done"
	Failed  Phase = "Failed"
)

// Status is shared by both kinds.
type Status struct {
	Phase              Phase              `json:"phase,omitempty"`
	Ready              bool               `json:"ready,omitempty"`
	Message            string             `json:"message,omitempty"`
	ExternalID         string             `json:"externalID,omitempty"`
	ObservedGeneration int64              `json:"observedGeneration,omitempty"`
	Time               metav1.Time        `json:"time,omitempty"`
	Conditions         []metav1.Condition `json:"conditions,omitempty"`
}

// WidgetList is a list of Widgets.
type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Widget `json:"items"`
}

// GadgetList is a list of Gadgets.
type GadgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Gadget `json:"items"`
}

// DeepCopy copies a Widget.
func (w *Widget) DeepCopy() *Widget {
	copied := *w
	copied.ObjectMeta, copied.Status.Conditions = *w.ObjectMeta.DeepCopy(), slices.Clone(w.Status.Conditions)
	return &copied
}

// DeepCopy copies a Gadget.
func (g *Gadget) DeepCopy() *Gadget { return (*Gadget)((*Widget)(g).DeepCopy()) }

// DeepCopyObject makes Widget a runtime.Object.
func (w *Widget) DeepCopyObject() runtime.Object { return w.DeepCopy() }

// DeepCopyObject makes Gadget a runtime.Object.
func (g *Gadget) DeepCopyObject() runtime.Object { return g.DeepCopy() }

// DeepCopyObject makes WidgetList a runtime.Object.
func (l *WidgetList) DeepCopyObject() runtime.Object {
	copied := &WidgetList{TypeMeta: l.TypeMeta, ListMeta: *l.ListMeta.DeepCopy()}
	for i := range l.Items {
		copied.Items = append(copied.Items, *l.Items[i].DeepCopy())
	}
	return copied
}

// DeepCopyObject makes GadgetList a runtime.Object.
func (l *GadgetList) DeepCopyObject() runtime.Object {
	copied := &GadgetList{TypeMeta: l.TypeMeta, ListMeta: *l.ListMeta.DeepCopy()}
	for i := range l.Items {
		copied.Items = append(copied.Items, *l.Items[i].DeepCopy())
	}
	return copied
}
