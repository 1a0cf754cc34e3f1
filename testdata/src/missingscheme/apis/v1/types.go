// Package v1 registers its types through a builder, and forgets one.
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var (
	SchemeBuilder = runtime.NewSchemeBuilder(addKnownTypes)
	AddToScheme   = SchemeBuilder.AddToScheme
)

func addKnownTypes(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(schema.GroupVersion{Group: "shop.example.com", Version: "v1"}, &Order{})
	return nil
}

type Order struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}

type Refund struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}

func (o *Order) DeepCopyObject() runtime.Object  { return new(*o) }
func (r *Refund) DeepCopyObject() runtime.Object { return new(*r) }
