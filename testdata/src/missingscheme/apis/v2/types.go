// Package v2 registers its types in a plain function.
package v2

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func Install(scheme *runtime.Scheme) {
	scheme.AddKnownTypes(schema.GroupVersion{Group: "shop.example.com", Version: "v2"}, &Order{})
}

type Order struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}

func (o *Order) DeepCopyObject() runtime.Object { return new(*o) }
