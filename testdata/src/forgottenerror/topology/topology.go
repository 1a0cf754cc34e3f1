// Package topology retells an incident in Kuadrant: a policy-machinery task only logs a failed Create.
package topology

import (
	"context"
	"sync"

	policy "github.com/kuadrant/policy-machinery/controller"
	"github.com/kuadrant/policy-machinery/machinery"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"example.com/fixtures/src/api"
)

var gadgets = schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: "gadgets"}

type base struct{ client *dynamic.DynamicClient }

func (b *base) create(ctx context.Context) error {
	gadget, err := policy.Destruct(&api.Gadget{})
	if err != nil {
		return err
	}
	_, err = b.client.Resource(gadgets).Namespace("default").Create(ctx, gadget, metav1.CreateOptions{})
	return err
}

type Before struct{ base }

func (r *Before) Subscription() *policy.Subscription {
	return &policy.Subscription{ReconcileFunc: r.Reconcile}
}

func (r *Before) Reconcile(ctx context.Context, _ []policy.ResourceEvent, _ *machinery.Topology, _ error, _ *sync.Map) error {
	if err := r.create(ctx); err != nil { // want `logged.*policy-machinery`
		if apierrors.IsAlreadyExists(err) {
			return nil
		}
		policy.LoggerFromContext(ctx).Error(err, "creating the gadget")
	}
	return nil
}

// After stores the error for a later task to retry.
type After struct{ base }

func (r *After) Reconcile(ctx context.Context, _ []policy.ResourceEvent, _ *machinery.Topology, _ error, state *sync.Map) error {
	if err := r.create(ctx); err != nil && !apierrors.IsAlreadyExists(err) {
		state.Store("failure", err)
	}
	return nil
}

// Returns swallows nothing, although the framework will not retry it.
type Returns struct{ base }

func (r *Returns) Reconcile(ctx context.Context, _ []policy.ResourceEvent, _ *machinery.Topology, _ error, _ *sync.Map) error {
	return r.create(ctx)
}
