package across

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/unstableorder/resources"
	"example.com/fixtures/src/unstableorder/writer"
)

func Unsorted(ctx context.Context, c client.Client, ports map[string]int32) error {
	return writer.Apply(ctx, c, resources.Service(ports)) // want `^the map order that Service yields reaches Spec.Ports of the Service`
}

func Sorted(ctx context.Context, c client.Client, ports map[string]int32) error {
	service := resources.Service(ports)
	slices.SortFunc(service.Spec.Ports, func(a, b corev1.ServicePort) int { return strings.Compare(a.Name, b.Name) })
	return writer.Apply(ctx, c, service)
}

// The import has this finding.
func Delegated(ctx context.Context, c client.Client, addresses map[string]bool) error {
	return writer.Expose(ctx, c, addresses)
}

type hostsFile struct{ hosts map[string]string }

func (h hostsFile) Build() client.Object {
	var lines []string
	for host, address := range h.hosts { // want `Data\[hosts\] of the ConfigMap`
		lines = append(lines, address+" "+host)
	}
	return &corev1.ConfigMap{Data: map[string]string{"hosts": strings.Join(lines, "\n")}}
}

func ThroughInterface(ctx context.Context, c client.Client, hosts map[string]string) error {
	return writer.Ensure(ctx, c, hostsFile{hosts})
}
