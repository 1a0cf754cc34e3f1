package fix

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)

func One(nodes corelisters.NodeLister, save func(*corev1.Node) error) error {
	node, err := nodes.Get("one")
	if err != nil {
		return err
	}
	if !node.Spec.Unschedulable {
		node.Spec.Unschedulable = true // want `changes Spec.Unschedulable`
	}
	return save(node)
}

func Each(nodes corelisters.NodeLister, save func(*corev1.Node)) {
	all, _ := nodes.List(labels.Everything())
	for _, node := range all {
		node.Labels["seen"] = "true" // want `changes Labels`
		save(node)
	}
}

func Watch(nodes cache.SharedIndexInformer, save func(*corev1.Node)) {
	nodes.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(obj any) {
		node, ok := obj.(*corev1.Node)
		if !ok {
			return
		}
		node.Spec.Taints = nil // want `changes Spec.Taints`
		save(node)
	}})
}

// Returned gets no fix: its caller would miss the change to a copy.
func Returned(nodes corelisters.NodeLister) []*corev1.Node {
	all, _ := nodes.List(labels.Everything())
	for _, node := range all {
		node.Labels["seen"] = "true" // want `changes Labels`
	}
	return all
}
