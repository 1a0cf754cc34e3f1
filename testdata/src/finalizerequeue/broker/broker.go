// Package broker retells an incident in Korifi: a broker is asked to deprovision, a condition is
// set, the pass requeues, and the stale object asks again.
package broker

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/finalizerequeue/broker/patching"
)

const requested = "DeprovisionRequested"

type Broker interface {
	Deprovision(ctx context.Context, id string) error
}

type Before struct{ broker Broker }

func NewBefore(c client.Client, broker Broker) *patching.Wrapper[api.Widget, *api.Widget] {
	return patching.Wrap[api.Widget](c, &Before{broker})
}

func (r *Before) ReconcileResource(ctx context.Context, instance *api.Widget) (ctrl.Result, error) {
	if instance.GetDeletionTimestamp().IsZero() {
		return ctrl.Result{}, nil
	}
	if !meta.IsStatusConditionTrue(instance.Status.Conditions, requested) {
		if err := r.broker.Deprovision(ctx, instance.Name); err != nil {
			return ctrl.Result{}, fmt.Errorf("deprovisioning: %w", err)
		}
		meta.SetStatusCondition(&instance.Status.Conditions, metav1.Condition{Type: requested, Status: metav1.ConditionTrue})
		return ctrl.Result{Requeue: true}, nil // want `Deprovision.*marker`
	}
	controllerutil.RemoveFinalizer(instance, api.Finalizer)
	return ctrl.Result{}, nil
}

type After struct{ broker Broker }

func NewAfter(c client.Client, broker Broker) *patching.Wrapper[api.Widget, *api.Widget] {
	return patching.Wrap[api.Widget](c, &After{broker})
}

func (r *After) ReconcileResource(ctx context.Context, instance *api.Widget) (ctrl.Result, error) {
	if instance.GetDeletionTimestamp().IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.broker.Deprovision(ctx, instance.Name); err != nil {
		return ctrl.Result{}, fmt.Errorf("deprovisioning: %w", err)
	}
	controllerutil.RemoveFinalizer(instance, api.Finalizer)
	return ctrl.Result{}, nil
}
