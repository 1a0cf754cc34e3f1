// Package whose has waits that differ in whose object they are for.
package whose

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func (b *base) get(ctx context.Context, req ctrl.Request) (*api.Widget, error) {
	widget := new(api.Widget)
	return widget, b.Get(ctx, req.NamespacedName, widget)
}

func everyChange(mgr ctrl.Manager) *builder.Builder {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{})
}

func specChanges(mgr ctrl.Manager) *builder.Builder {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{}))
}

// Named waits for a user's Secret, and watches only its own.
type Named struct{ base }

func (r *Named) SetupWithManager(mgr ctrl.Manager) error {
	return specChanges(mgr).Owns(&corev1.Secret{}).Complete(r)
}

func (r *Named) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &corev1.Secret{}); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil // want `awaitchange/object: .*only the Secrets that it owns`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}

// Child waits for a Secret that bears its own name.
type Child struct{ base }

func (r *Child) SetupWithManager(mgr ctrl.Manager) error {
	return specChanges(mgr).Owns(&corev1.Secret{}).Complete(r)
}

func (r *Child) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, &corev1.Secret{}); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}

// Mapped has a handler for any Secret.
type Mapped struct {
	base
	users handler.MapFunc
}

func (r *Mapped) SetupWithManager(mgr ctrl.Manager) error {
	return specChanges(mgr).Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(r.users)).Complete(r)
}

func (r *Mapped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &corev1.Secret{}); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}

// OwnNamespace would be gone with its namespace.
type OwnNamespace struct{ base }

func (r *OwnNamespace) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *OwnNamespace) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Name: req.Namespace}, &corev1.Namespace{}); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}

// TargetNamespace waits for one that the user names.
type TargetNamespace struct{ base }

func (r *TargetNamespace) SetupWithManager(mgr ctrl.Manager) error {
	return everyChange(mgr).Complete(r)
}

func (r *TargetNamespace) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &corev1.Namespace{}); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil // want `awaitchange/object`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}

// Paused waits on a switch of another object.
type Paused struct{ base }

func (r *Paused) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *Paused) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if gadget.Spec.Paused {
		return ctrl.Result{}, nil // want `awaitchange/setting`
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}

// Throttled skips a note that it has just made.
type Throttled struct{ base }

func (r *Throttled) SetupWithManager(mgr ctrl.Manager) error { return specChanges(mgr).Complete(r) }

func (r *Throttled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if time.Since(widget.Status.Time.Time) < time.Minute {
		return ctrl.Result{}, nil // want `awaitchange/throttle`
	}
	widget.Status.Time = metav1.Now()
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Probed keeps the time of its last call behind a pointer.
type Probed struct{ base }

func (r *Probed) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(r)
}

func (r *Probed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var pod corev1.Pod
	if err := r.Get(ctx, req.NamespacedName, &pod); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if time.Since(pod.Status.StartTime.Time) < time.Minute {
		return ctrl.Result{}, nil // want `awaitchange/throttle`
	}
	if err := r.cloud.Resize(ctx, pod.Name, 1); err != nil {
		return ctrl.Result{}, err
	}
	now := metav1.Now()
	pod.Status.StartTime = &now
	return ctrl.Result{}, r.Status().Update(ctx, &pod)
}

// Refreshed loses its period with the pass that comes early.
type Refreshed struct{ base }

func (r *Refreshed) SetupWithManager(mgr ctrl.Manager) error { return specChanges(mgr).Complete(r) }

func (r *Refreshed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if time.Since(widget.Status.Time.Time) < time.Minute {
		return ctrl.Result{}, nil // want `awaitchange/deadline`
	}
	widget.Status.Time = metav1.Now()
	return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Update(ctx, widget)
}
