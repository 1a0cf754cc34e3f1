// Package foreignkinds saves the status of kinds that another module defines.
package foreignkinds

import (
	"context"

	configv1 "github.com/openshift/api/config/v1"
	routev1 "github.com/openshift/api/route/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ReportVersion writes a kind whose marker, in that module, gives it the subresource.
func ReportVersion(ctx context.Context, c client.Client, version string) error {
	var operator configv1.ClusterOperator
	if err := c.Get(ctx, client.ObjectKey{Name: "storage"}, &operator); err != nil {
		return err
	}
	operator.Status.Versions = []configv1.OperandVersion{{Name: "operator", Version: version}}
	return c.Update(ctx, &operator) // want `Status.Versions is changed and then sent by a plain Update`
}

// ClearIngress patches in place of an Update.
func ClearIngress(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var route routev1.Route
	if err := c.Get(ctx, key, &route); err != nil {
		return err
	}
	base := client.MergeFrom(route.DeepCopy())
	route.Status.Ingress = []routev1.RouteIngress{}
	return c.Patch(ctx, &route, base) // want `Status.Ingress is changed and then sent by a plain Patch`
}

// ReportProperly is right.
func ReportProperly(ctx context.Context, c client.Client, operator *configv1.ClusterOperator) error {
	operator.Status.Versions = nil
	return c.Status().Update(ctx, operator)
}
