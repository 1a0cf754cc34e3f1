package cleanup

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func (b *base) release(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, b.Update(ctx, widget)
}

// Marker asks its cached object whether the call was made.
type Marker struct{ base }

func (r *Marker) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if widget.Status.Phase == api.Done {
		return r.release(ctx, widget)
	}
	if _, err := r.cloud.Terminate(ctx, widget.Status.ExternalID); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = api.Done
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Second}, nil // want `Terminate.*marker`
}

// Patient leaves the cache time to catch up.
type Patient struct{ base }

func (r *Patient) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if widget.Status.Phase == api.Done {
		return r.release(ctx, widget)
	}
	if _, err := r.cloud.Terminate(ctx, widget.Status.ExternalID); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = api.Done
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Unguarded repeats the call for as long as it waits for something else.
type Unguarded struct{ base }

func (r *Unguarded) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.GetDeletionTimestamp() == nil {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Status.ExternalID); err != nil {
		return ctrl.Result{}, err
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	if len(pods.Items) > 0 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil // want `Terminate`
	}
	return r.release(ctx, widget)
}

// SamePass requeues only when the call fails, so that it takes a conflict to repeat it.
type SamePass struct{ base }

func (r *SamePass) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Status.ExternalID); err != nil { // want `finalizerequeue/conflict`
		return ctrl.Result{Requeue: true}, nil
	}
	return r.release(ctx, widget)
}

type InCluster struct{ base }

func (r *InCluster) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	err := r.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: widget.Spec.Ref}})
	if apierrors.IsNotFound(err) {
		return r.release(ctx, widget)
	}
	return ctrl.Result{Requeue: true}, err
}

// Asks reads the external state in the caller of the function that changes it.
type Asks struct{ base }

func (r *Asks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	machine, err := r.cloud.Describe(ctx, widget.Status.ExternalID)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State == "terminated" {
		return r.release(ctx, widget)
	}
	return r.terminate(ctx, machine)
}

func (r *Asks) terminate(ctx context.Context, machine *cloud.Machine) (ctrl.Result, error) {
	if _, err := r.cloud.Terminate(ctx, machine.ID); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{Requeue: true}, nil
}

// Exists asks only whether the machine is there.
type Exists struct{ base }

func (r *Exists) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Describe(ctx, widget.Status.ExternalID); errors.Is(err, cloud.ErrGone) {
		return r.release(ctx, widget)
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if _, err := r.cloud.Terminate(ctx, widget.Status.ExternalID); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{Requeue: true}, nil
}

// UntilGone repeats the call on purpose.
type UntilGone struct{ base }

func (r *UntilGone) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Status.ExternalID); errors.Is(err, cloud.ErrGone) {
		return r.release(ctx, widget)
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{Requeue: true}, nil
}

// Reply lets the other side ask to be called again.
type Reply struct{ base }

func (r *Reply) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	machine, err := r.cloud.Terminate(ctx, widget.Status.ExternalID)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "terminated" {
		return ctrl.Result{Requeue: true}, nil
	}
	return r.release(ctx, widget)
}

// Alive makes its call outside the deletion path.
type Alive struct{ base }

func (r *Alive) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !widget.DeletionTimestamp.IsZero() {
		return r.release(ctx, widget)
	}
	if err := r.cloud.Resize(ctx, widget.Status.ExternalID, widget.Spec.Replicas); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{Requeue: true}, nil
}
