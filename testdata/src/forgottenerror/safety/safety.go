// Package safety shows which fixes are safe, unsafe or not offered.
package safety

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

// Wraps only logs and wraps what its helper returns.
type Wraps struct{ client.Client }

func (r *Wraps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.publish(ctx, widget); err != nil {
		return ctrl.Result{}, fmt.Errorf("publishing: %w", err)
	}
	ctrl.LoggerFrom(ctx).Info("done")
	return ctrl.Result{}, nil
}

func (r *Wraps) publish(ctx context.Context, widget *api.Widget) error {
	if err := r.Update(ctx, &api.Gadget{Spec: widget.Spec}); err != nil { // want `fix: safe`
		return nil
	}
	return nil
}

// AlwaysSaves saves the status whatever its helper returns.
type AlwaysSaves struct{ client.Client }

func (r *AlwaysSaves) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	failure := r.publish(ctx, widget)
	widget.Status.ObservedGeneration = widget.Generation
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, failure
}

func (r *AlwaysSaves) publish(ctx context.Context, widget *api.Widget) error {
	if err := r.Update(ctx, &api.Gadget{Spec: widget.Spec}); err != nil { // want `fix: safe`
		return nil
	}
	return nil
}

func (r *AlwaysSaves) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}

// NextStep would no longer make the ConfigMap after a failure.
type NextStep struct{ client.Client }

func (r *NextStep) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.publish(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

func (r *NextStep) publish(ctx context.Context, widget *api.Widget) error {
	if err := r.Update(ctx, &api.Gadget{Spec: widget.Spec}); err != nil { // want `fix: unsafe`
		return nil
	}
	return nil
}

// Counts would leave its counter of open passes too high.
type Counts struct {
	client.Client
	open sync.WaitGroup
}

func (r *Counts) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.open.Add(1)
	if err := r.publish(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	r.open.Done()
	return ctrl.Result{}, nil
}

func (r *Counts) publish(ctx context.Context, widget *api.Widget) error {
	if err := r.Update(ctx, &api.Gadget{Spec: widget.Spec}); err != nil { // want `fix: unsafe`
		return nil
	}
	return nil
}

// Locks would keep its lock.
type Locks struct {
	client.Client
	guard sync.Mutex
}

func (r *Locks) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.guard.Lock()
	if err := r.publish(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	r.guard.Unlock()
	return ctrl.Result{}, nil
}

func (r *Locks) publish(ctx context.Context, widget *api.Widget) error {
	if err := r.Update(ctx, &api.Gadget{Spec: widget.Spec}); err != nil { // want `fix: none`
		return nil
	}
	return nil
}

// Reports would never save the message that its helper leaves.
type Reports struct{ client.Client }

func (r *Reports) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.publish(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Reports) publish(ctx context.Context, widget *api.Widget) error {
	if err := r.Update(ctx, &api.Gadget{Spec: widget.Spec}); err != nil { // want `fix: none`
		widget.Status.Message = "not published"
		return nil
	}
	return nil
}

func (r *Reports) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}

// Finalizes shares the helper with its deletion, which a lasting failure would block.
type Finalizes struct{ client.Client }

func (r *Finalizes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, r.publish(ctx, widget)
	}
	if err := r.publish(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func (r *Finalizes) publish(ctx context.Context, widget *api.Widget) error {
	if err := r.Update(ctx, &api.Gadget{Spec: widget.Spec}); err != nil { // want `fix: none`
		return nil
	}
	return nil
}

// Shares has a helper that other code calls too.
type Shares struct{ client.Client }

func (r *Shares) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.publish(ctx, widget)
}

func (r *Shares) publish(ctx context.Context, widget *api.Widget) error {
	if err := r.Update(ctx, &api.Gadget{Spec: widget.Spec}); err != nil { // want `fix: unsafe`
		return nil
	}
	return nil
}

func (r *Shares) Warm(ctx context.Context) {
	if r.publish(ctx, new(api.Widget)) != nil {
		panic("not ready")
	}
}

// Defers has a deferred function that acts on the error.
type Defers struct {
	client.Client
	broken map[string]bool
}

func (r *Defers) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, failure error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		if failure != nil {
			r.broken[req.Name] = true
		}
	}()
	if err := r.Update(ctx, &api.Gadget{}); err != nil { // want `fix: unsafe`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// DefersLog has one that only logs it.
type DefersLog struct{ client.Client }

func (r *DefersLog) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, failure error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		if failure != nil {
			ctrl.LoggerFrom(ctx).Error(failure, "the pass failed")
		}
	}()
	if err := r.Update(ctx, &api.Gadget{}); err != nil { // want `fix: safe`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// Validates would retry a bad spec for ever.
type Validates struct{ client.Client }

func (r *Validates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.publish(ctx, widget); err != nil { // want `fix: unsafe`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

func (r *Validates) publish(ctx context.Context, widget *api.Widget) error {
	if widget.Spec.Image == "" {
		return errors.New("no image")
	}
	return r.Update(ctx, &api.Gadget{Spec: widget.Spec})
}

// Provisions would make a second machine in the retry.
type Provisions struct {
	client.Client
	cloud *cloud.Client
}

func (r *Provisions) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Update(ctx, &api.Gadget{}); err != nil { // want `fix: unsafe`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// Explains has a comment that the edit would leave behind.
type Explains struct{ client.Client }

func (r *Explains) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Update(ctx, &api.Gadget{}); err != nil { // want `fix: unsafe`
		// The Gadget is a courtesy.
		ctrl.LoggerFrom(ctx).Error(err, "publishing")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// Delays would answer the failure with a timer.
type Delays struct{ client.Client }

func (r *Delays) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.publish(ctx, widget); err != nil {
		return ctrl.Result{RequeueAfter: pause()}, fmt.Errorf("publishing: %w", err)
	}
	return ctrl.Result{}, nil
}

func pause() time.Duration { return time.Minute }

func (r *Delays) publish(ctx context.Context, widget *api.Widget) error {
	if err := r.Update(ctx, &api.Gadget{Spec: widget.Spec}); err != nil { // want `fix: unsafe`
		return nil
	}
	return nil
}

// Generates would make a second Pod in the retry.
type Generates struct{ client.Client }

func (r *Generates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{GenerateName: widget.Name + "-"}}); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Update(ctx, &api.Gadget{}); err != nil { // want `fix: unsafe`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// Names would find its Pod there.
type Names struct{ client.Client }

func (r *Names) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{}, err
	}
	if err := r.Update(ctx, &api.Gadget{}); err != nil { // want `fix: safe`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}
