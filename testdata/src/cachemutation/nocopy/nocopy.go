// Package nocopy tells controller-runtime's client not to copy what it reads.
package nocopy

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func One(ctx context.Context, c client.Client, key client.ObjectKey) error {
	config := new(corev1.ConfigMap)
	if err := c.Get(ctx, key, config, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	// The struct itself is the caller's.
	config.Name = "other"
	config.Data["mode"] = "fast" // want `changes Data of the ConfigMap that Get returned`
	return nil
}

func Many(ctx context.Context, c client.Client, namespace string) error {
	options := []client.ListOption{&client.ListOptions{UnsafeDisableDeepCopy: new(true)}}
	var pods corev1.PodList
	if err := c.List(ctx, &pods, append(options, client.InNamespace(namespace))...); err != nil {
		return err
	}
	for _, pod := range pods.Items {
		pod.Spec.Containers[0].Image = "" // want `changes Spec.Containers.Image of the Pod that List returned`
	}
	return nil
}

func Copies(ctx context.Context, c client.Client, key client.ObjectKey) {
	var shared, own, again corev1.ConfigMap
	_ = c.Get(ctx, key, &shared, client.UnsafeDisableDeepCopy)
	shared.DeepCopy().Data["mode"] = "fast"
	shared.Data = map[string]string{}
	shared.Data["mode"] = "fast"

	_ = c.Get(ctx, key, &own, &client.GetOptions{UnsafeDisableDeepCopy: new(false)})
	own.Data["mode"] = "fast"

	_ = c.Get(ctx, key, &again, client.UnsafeDisableDeepCopyOption(false))
	again.Data["mode"] = "fast"
}
