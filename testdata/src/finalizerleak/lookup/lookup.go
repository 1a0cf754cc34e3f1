// Package lookup has a cleanup that depends on a helper with two external reads.
package lookup

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Zone struct{ ID string }

type Cloud interface {
	GetZone(ctx context.Context) (*Zone, error)
	GetDisk(ctx context.Context, zone, name string) (string, error)
	DeleteDisk(ctx context.Context, id string) error
}

// Skips passes over each disk that it fails to look up, and lets the Widget go.
type Skips struct {
	client.Client
	cloud Cloud
	zone  *Zone
}

func (r *Skips) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	for _, name := range widget.Annotations {
		id, err := r.findDisk(ctx, name) // want `finalizerleak/external: the finalizer is removed without the cleanup when findDisk fails`
		if err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "finding a disk")
			continue
		}
		if err := r.cloud.DeleteDisk(ctx, id); err != nil {
			return ctrl.Result{}, err
		}
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// findDisk asks for the zone only until it has had an answer.
func (r *Skips) findDisk(ctx context.Context, name string) (string, error) {
	if r.zone == nil {
		zone, err := r.cloud.GetZone(ctx)
		if err != nil {
			return "", err
		}
		r.zone = zone
	}
	return r.cloud.GetDisk(ctx, r.zone.ID, name)
}
