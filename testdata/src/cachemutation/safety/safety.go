// Package safety shows which fixes are safe, unsafe or not offered.
package safety

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
)

// Cordon changes the Node only to save it.
func Cordon(ctx context.Context, nodes corelisters.NodeLister, cluster kubernetes.Interface) error {
	node, err := nodes.Get("one")
	if err != nil {
		return err
	}
	node.Spec.Unschedulable = true // want `fix: safe`
	_, err = cluster.CoreV1().Nodes().Update(ctx, node, metav1.UpdateOptions{})
	return err
}

// Mark saves nothing, so its change would be lost with the copy.
func Mark(nodes corelisters.NodeLister) error {
	node, err := nodes.Get("one")
	if err != nil {
		return err
	}
	node.Labels["seen"] = "true" // want `fix: unsafe`
	return nil
}
