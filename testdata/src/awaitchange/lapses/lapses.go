// Package lapses holds controllers whose finished pass asks for the next.
package lapses

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func referred(widget *api.Widget) client.ObjectKey {
	return client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}
}

func (b *base) resize(ctx context.Context, widget *api.Widget) error {
	return b.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas)
}

// Busy stops for a reason that no event reports.
type Busy struct {
	base
	busy Flag
}

func (r *Busy) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Busy) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if r.busy.Load() {
		return ctrl.Result{}, nil // want `awaitchange/lapse: a finished pass asks for the next after 1m0s`
	}
	if err := r.resize(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Flag is set elsewhere.
type Flag interface{ Load() bool }

// Grows may as well have finished after its change, and be polling until one is due.
type Grows struct{ base }

func (r *Grows) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Grows) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.Size < widget.Spec.Replicas {
		if err := r.cloud.Resize(ctx, widget.Name, machine.Size+1); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Paused hears when its own spec changes.
type Paused struct{ base }

func (r *Paused) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Paused) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Paused {
		return ctrl.Result{}, nil
	}
	if err := r.resize(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Follows hears when the Gadget changes.
type Follows struct{ base }

func (r *Follows) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Follows) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if gadget.Status.ObservedGeneration != gadget.Generation {
		return ctrl.Result{}, nil // asked about
	}
	if err := r.resize(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Replaces hears that the child is gone.
type Replaces struct {
	base
	stale Flag
}

func (r *Replaces) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Pod{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Replaces) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pod corev1.Pod
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &pod); apierrors.IsNotFound(err) {
		fresh := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
		if err := ctrl.SetControllerReference(widget, fresh, r.Scheme()); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, r.Create(ctx, fresh)
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if r.stale.Load() {
		if err := r.Delete(ctx, &pod); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // asked about
	}
	if err := r.resize(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Repairs hears of its own change to the child.
type Repairs struct {
	base
	stale Flag
}

func (r *Repairs) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.ConfigMap{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Repairs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var config corev1.ConfigMap
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &config); err != nil {
		return ctrl.Result{}, err
	}
	if r.stale.Load() {
		if err := r.resize(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
		config.Data = map[string]string{"image": widget.Spec.Image}
		if err := r.Update(ctx, &config); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil
	}
	if err := r.resize(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Reports notes in its status what it stops for.
type Reports struct{ base }

func (r *Reports) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Reports) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if gadget.Status.ObservedGeneration != gadget.Generation {
		r.note(widget)
		return ctrl.Result{}, nil // asked about
	}
	if err := r.resize(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

func (r *Reports) note(widget *api.Widget) { widget.Status.Message = "behind" }

// Begins hears of its first condition.
type Begins struct{ base }

func (r *Begins) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Begins) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if len(widget.Status.Conditions) == 0 {
		meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionUnknown})
		if err := r.Status().Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // asked about
	}
	if err := r.resize(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Probes stops at a status that only its next pass can change.
type Probes struct {
	base
	healthy Flag
}

func (r *Probes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Probes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = r.healthy.Load()
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if !widget.Status.Ready {
		return ctrl.Result{}, nil // want `awaitchange/lapse`
	}
	if err := r.resize(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Finished stops at a status that an earlier pass has set.
type Finished struct{ base }

func (r *Finished) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Finished) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Ready {
		return ctrl.Result{}, nil
	}
	if err := r.resize(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// GoesOn carries on after the early return of a helper, and stops later.
type GoesOn struct {
	base
	busy, idle Flag
}

func (r *GoesOn) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *GoesOn) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, isDrained := r.drain()
	widget.Status.Ready = isDrained
	for range widget.Spec.Replicas {
		if r.busy.Load() {
			return done() // want `awaitchange/lapse`
		}
	}
	if err := r.resize(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

func done() (ctrl.Result, error) { return ctrl.Result{}, nil }

func (r *GoesOn) drain() (ctrl.Result, bool) {
	if r.idle.Load() {
		return ctrl.Result{}, false
	}
	return ctrl.Result{RequeueAfter: time.Second}, true
}

// Unfilled hears when its spec is completed.
type Unfilled struct{ base }

func (r *Unfilled) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unfilled) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Image == "" {
		return ctrl.Result{}, nil // asked about
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

// Orphan hears when it gets an owner.
type Orphan struct{ base }

func (r *Orphan) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Orphan) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if len(widget.OwnerReferences) == 0 {
		return ctrl.Result{}, nil // asked about
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}
