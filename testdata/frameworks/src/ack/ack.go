// Package ack has the hooks of a generated resource manager.
package ack

import (
	"context"
	"net/http"
	"time"

	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	corev1 "k8s.io/api/core/v1"
)

type Manager struct{ api *http.Client }

func (m *Manager) ReadOne(_ context.Context, r acktypes.AWSResource) (acktypes.AWSResource, error) {
	return r, nil
}

func (m *Manager) CustomUpdate(ctx context.Context, desired acktypes.AWSResource) (acktypes.AWSResource, error) {
	if _, err := m.api.PostForm("/size", nil); err != nil {
		return desired, requeue.NeededAfter(err, time.Minute)
	}
	if _, err := m.api.PostForm("/policy", nil); err != nil {
		ackcondition.SetSynced(desired, corev1.ConditionFalse, nil, nil)
		return desired, nil
	}
	if _, err := m.api.PostForm("/tags", nil); err != nil { // want `PostForm.*terminal`
		return desired, ackerr.NewTerminalError(err)
	}
	_, err := m.api.PostForm("/commit", nil)
	return desired, err
}
