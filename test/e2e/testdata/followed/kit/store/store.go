// Package store is another module's helper. Its signatures do not show that it writes.
package store

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Store struct{ Client client.Client }

func (s Store) Seen(ctx context.Context, settings *corev1.ConfigMap) error {
	settings.Data = map[string]string{"seen": "true"}
	return s.Client.Update(ctx, settings)
}

//reconcilelint:besteffort
func (s Store) Tidy(ctx context.Context, settings *corev1.ConfigMap) error {
	settings.Labels = nil
	return s.Client.Update(ctx, settings)
}

func RemoteQuota() (string, error) { return "", nil }
