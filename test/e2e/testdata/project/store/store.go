package store

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/project/kube"
)

func MarkSeen(ctx context.Context, c client.Client, settings *corev1.ConfigMap) error {
	settings.Data = map[string]string{"seen": "true"}
	if err := kube.Save(ctx, c, settings); err != nil {
		return fmt.Errorf("marking %s: %w", settings.Name, err)
	}
	return nil
}
