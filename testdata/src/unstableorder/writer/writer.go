package writer

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Builder interface{ Build() client.Object }

func Ensure(ctx context.Context, c client.Client, builders ...Builder) error {
	for _, builder := range builders {
		if err := Apply(ctx, c, builder.Build()); err != nil {
			return err
		}
	}
	return nil
}

func Apply(ctx context.Context, c client.Client, object client.Object) error {
	return c.Patch(ctx, object, client.Merge)
}

func Expose(ctx context.Context, c client.Client, addresses map[string]bool) error {
	service := &corev1.Service{}
	for address := range addresses { // want `Spec.ExternalIPs of the Service`
		service.Spec.ExternalIPs = append(service.Spec.ExternalIPs, address)
	}
	return Apply(ctx, c, service)
}
