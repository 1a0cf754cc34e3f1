// Package repeats holds cleanups whose tests keep no pass from the call, and requeues in disguise.
package repeats

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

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

func (b *base) isOff(ctx context.Context, widget *api.Widget) bool {
	machine, err := b.cloud.Describe(ctx, widget.Name)
	return err == nil && machine.State == "off"
}

// KeepsID tests an id that it never clears.
type KeepsID struct{ base }

func (r *KeepsID) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if widget.Status.ExternalID != "" {
		if _, err := r.cloud.Terminate(ctx, widget.Status.ExternalID); err != nil {
			return ctrl.Result{}, err
		}
	}
	if !r.isOff(ctx, widget) {
		return ctrl.Result{RequeueAfter: time.Minute}, nil // want `finalizerequeue/unguarded: requeues`
	}
	return r.release(ctx, widget)
}

// HeedsPolicy tests an annotation that only a user sets.
type HeedsPolicy struct{ base }

func (r *HeedsPolicy) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if widget.Annotations["policy"] == "orphan" {
		return r.release(ctx, widget)
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	if !r.isOff(ctx, widget) {
		return ctrl.Result{RequeueAfter: time.Minute}, nil // want `finalizerequeue/unguarded: requeues`
	}
	return r.release(ctx, widget)
}

// NotesPhaseFirst releases only in the pass that its status write starts.
type NotesPhaseFirst struct{ base }

func (r *NotesPhaseFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	if widget.Status.Phase != api.Done { // want `finalizerequeue/unguarded: leaves the finalizer to a later pass`
		widget.Status.Phase = api.Done
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return r.release(ctx, widget)
}

type NotesConditionFirst struct{ base }

func (r *NotesConditionFirst) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	if meta.IsStatusConditionTrue(widget.Status.Conditions, "Terminated") { // want `finalizerequeue/unguarded: leaves the finalizer to a later pass`
		return r.release(ctx, widget)
	}
	meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Terminated", Status: metav1.ConditionTrue})
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// PatchesIDAway clears it by a patch that it spells out.
type PatchesIDAway struct{ base }

func (r *PatchesIDAway) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if widget.Status.ExternalID == "" {
		return r.release(ctx, widget)
	}
	if _, err := r.cloud.Terminate(ctx, widget.Status.ExternalID); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Status().Patch(ctx, widget, client.RawPatch(types.MergePatchType, []byte(`{"status":{"externalID":null}}`))); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// ChecksToken finds the same token each time.
type ChecksToken struct{ base }

func (r *ChecksToken) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var secret corev1.Secret
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &secret); err != nil {
		return ctrl.Result{}, err
	}
	if len(secret.Data["token"]) == 0 {
		return ctrl.Result{}, errors.New("no token")
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	if r.isOff(ctx, widget) {
		return r.release(ctx, widget)
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil // want `finalizerequeue/unguarded: requeues`
}

// ReportsDone learns from a second call, not from the reply, whether it is done.
type ReportsDone struct{ base }

func (r *ReportsDone) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if done, err := r.finalize(ctx, widget); err != nil {
		return ctrl.Result{}, err
	} else if !done {
		return ctrl.Result{RequeueAfter: time.Minute}, nil // want `finalizerequeue/unguarded: requeues`
	}
	return r.release(ctx, widget)
}

func (r *ReportsDone) finalize(ctx context.Context, widget *api.Widget) (bool, error) {
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return false, err
	}
	return r.isOff(ctx, widget), nil
}

type MarksAndFails struct{ base }

func (r *MarksAndFails) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if widget.Status.Phase == api.Done {
		return r.release(ctx, widget)
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = api.Done
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, errors.New("the deletion is under way") // want `finalizerequeue/stale: requeues`
}

type PollsByError struct{ base }

func (r *PollsByError) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "off" {
		return ctrl.Result{}, fmt.Errorf("still %s", machine.State) // want `finalizerequeue/unguarded: requeues`
	}
	return r.release(ctx, widget)
}

// RejectsSpec has a failure of its own, which is no requeue.
type RejectsSpec struct{ base }

func (r *RejectsSpec) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	if widget.Spec.Ref == "" {
		return ctrl.Result{}, errors.New("no reference")
	}
	return r.release(ctx, widget)
}

type RequeuesAfterRelease struct{ base }

func (r *RequeuesAfterRelease) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, nil
	}
	if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	_, err := r.release(ctx, widget)
	return ctrl.Result{Requeue: true}, err // want `finalizerequeue/released: .*call Terminate again`
}

// RequeuesOnAnyChange treats the finalizer's removal as it does its addition.
type RequeuesOnAnyChange struct{ base }

func (r *RequeuesOnAnyChange) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var changed bool
	if widget.DeletionTimestamp.IsZero() {
		changed = controllerutil.AddFinalizer(widget, api.Finalizer)
	} else {
		if _, err := r.cloud.Terminate(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
		changed = controllerutil.RemoveFinalizer(widget, api.Finalizer)
	}
	if !changed {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{Requeue: true}, r.Update(ctx, widget) // want `finalizerequeue/released`
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(
		wire(&KeepsID{b}), wire(&PatchesIDAway{b}), wire(&ChecksToken{b}), wire(&ReportsDone{b}), wire(&MarksAndFails{b}),
		wire(&PollsByError{b}), wire(&RejectsSpec{b}), wire(&RequeuesAfterRelease{b}), wire(&RequeuesOnAnyChange{b}),
		wire(&HeedsPolicy{b}), wire(&NotesPhaseFirst{b}), wire(&NotesConditionFirst{b}),
	)
}
