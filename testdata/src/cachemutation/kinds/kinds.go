// Package kinds fills in the kind that decoding leaves empty.
package kinds

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	listers "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)

func ByField(nodes listers.NodeLister) {
	if node, err := nodes.Get("first"); err == nil {
		node.Kind, node.APIVersion = "Node", "v1"
	}
}

func ByAccessor(nodes listers.NodeLister) {
	if node, err := nodes.Get("first"); err == nil {
		stamp(node)
		node.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Node"))
	}
}

func stamp(node runtime.Object) {
	node.GetObjectKind().SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Node"))
}

func AndMore(nodes listers.NodeLister) {
	if node, err := nodes.Get("first"); err == nil {
		node.Kind = "Node"
		node.Spec.Unschedulable = true // want `changes Spec.Unschedulable of the Node`
	}
}

func InAMap(objects cache.GenericLister) {
	if object, err := objects.Get("first"); err == nil {
		object.(*unstructured.Unstructured).SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Node")) // want `cachemutation/read: SetGroupVersionKind changes`
	}
}
