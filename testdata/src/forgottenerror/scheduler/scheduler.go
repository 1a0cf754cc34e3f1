// Package scheduler retells an incident in KubeFleet: Forget is called for every failed lookup.
package scheduler

import (
	"context"
	"errors"
	"fmt"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/forgottenerror/scheduler/queue"
)

var (
	errNoSnapshot = errors.New("no snapshot")
	errAmbiguous  = errors.New("several snapshots")
)

type base struct {
	client client.Client
	queue  queue.Queue
}

func (b *base) lookUp(ctx context.Context, key queue.Key) (*api.Gadget, error) {
	var snapshots api.GadgetList
	if err := b.client.List(ctx, &snapshots, client.MatchingLabels{"placement": string(key)}); err != nil {
		return nil, fmt.Errorf("listing snapshots: %w", err)
	}
	switch len(snapshots.Items) {
	case 0:
		return nil, errNoSnapshot
	case 1:
		return &snapshots.Items[0], nil
	}
	return nil, fmt.Errorf("%s: %w", key, errAmbiguous)
}

type Before struct{ base }

func (s *Before) ScheduleOnce(ctx context.Context) {
	key, closed := s.queue.Next()
	if closed {
		return
	}
	defer s.queue.Done(key)
	snapshot, err := s.lookUp(ctx, key) // want `lookUp.*Forget`
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "looking up the snapshot")
		s.queue.Forget(key)
		return
	}
	if err := s.client.Status().Update(ctx, snapshot); err != nil {
		s.queue.AddRateLimited(key)
		return
	}
	s.queue.Forget(key)
}

type After struct{ base }

func (s *After) ScheduleOnce(ctx context.Context) {
	key, closed := s.queue.Next()
	if closed {
		return
	}
	defer s.queue.Done(key)
	snapshot, err := s.lookUp(ctx, key)
	if err != nil {
		if errors.Is(err, errNoSnapshot) || errors.Is(err, errAmbiguous) {
			s.queue.Forget(key)
			return
		}
		s.queue.AddRateLimited(key)
		return
	}
	if err := s.client.Status().Update(ctx, snapshot); err != nil {
		s.queue.AddRateLimited(key)
		return
	}
	s.queue.Forget(key)
}
