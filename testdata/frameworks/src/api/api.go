// Package api holds the custom resources that the fixtures reconcile.
package api

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

const Finalizer = "example.com/cleanup"

type Widget struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Spec   struct{ Ref string }
	Status struct{ Ready bool }
}

type Gadget Widget

func (w *Widget) DeepCopyObject() runtime.Object {
	copied := *w
	copied.ObjectMeta = *w.ObjectMeta.DeepCopy()
	return &copied
}

func (g *Gadget) DeepCopyObject() runtime.Object {
	return (*Gadget)((*Widget)(g).DeepCopyObject().(*Widget))
}
