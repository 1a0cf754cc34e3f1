// Package jobs provisions by a Job.
package jobs

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type Provisioner struct{ client client.Client }

func New(c client.Client) *Provisioner { return &Provisioner{c} }

func (p *Provisioner) Provision(ctx context.Context, widget *api.Widget) error {
	if err := p.client.Create(ctx, &batchv1.Job{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "creating the job")
	}
	return nil
}
