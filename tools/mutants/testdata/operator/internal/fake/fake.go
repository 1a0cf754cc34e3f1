// Package fake has a Store that no command links, and so gets no mutant.
package fake

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Store struct{ client.Client }

func (s Store) DeleteArchive(ctx context.Context, _ string) error {
	return s.Delete(ctx, &corev1.ConfigMap{})
}
