// Package v1 holds kinds whose resources are not named as a simple plural would have it.
// +groupName=zoo.example.com
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// +kubebuilder:object:root=true

type Mouse struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}

// +kubebuilder:object:root=true
// +kubebuilder:resource:path=pens,scope=Cluster

type Enclosure struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}

func (m *Mouse) DeepCopyObject() runtime.Object     { return new(*m) }
func (e *Enclosure) DeepCopyObject() runtime.Object { return new(*e) }
