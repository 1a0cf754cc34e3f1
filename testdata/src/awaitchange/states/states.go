// Package states tells that something is on its way by more than one comparison.
package states

import (
	"context"
	"errors"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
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

// FallsThrough polls a machine that has stopped, but not one that is starting.
type FallsThrough struct{ base }

func (r *FallsThrough) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *FallsThrough) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	switch machine.State {
	case "running":
		widget.Status.Ready = true
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	case "stopped":
		return ctrl.Result{RequeueAfter: time.Hour}, nil
	default:
		return ctrl.Result{}, nil // want `awaitchange/external: waits on the state that Describe reports`
	}
}

type NamesTheArm struct{ base }

func (r *NamesTheArm) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *NamesTheArm) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if gadget.Status.Phase == api.Running {
		return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
	}
	if gadget.Status.Phase == api.Pending {
		return ctrl.Result{}, nil // want `waits on the Gadget's Status.Phase`
	}
	return ctrl.Result{RequeueAfter: time.Hour}, nil
}

type IgnoresCase struct{ base }

func (r *IgnoresCase) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *IgnoresCase) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !strings.EqualFold(machine.State, "Running") {
		return ctrl.Result{}, nil // want `awaitchange/external`
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas)
}

type ReadsTheEnding struct{ base }

func (r *ReadsTheEnding) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ReadsTheEnding) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if strings.HasSuffix(machine.State, "_IN_PROGRESS") {
		return ctrl.Result{}, nil // want `awaitchange/external`
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas)
}

type AwaitsSize struct{ base }

func (r *AwaitsSize) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AwaitsSize) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.Size < widget.Spec.Replicas {
		return ctrl.Result{}, nil // want `awaitchange/external`
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type AwaitsQuorum struct{ base }

func (r *AwaitsQuorum) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AwaitsQuorum) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.MatchingLabels{"widget": widget.Name}); err != nil {
		return ctrl.Result{}, err
	}
	if len(pods.Items) < int(widget.Spec.Replicas) {
		return ctrl.Result{}, nil // want `awaitchange/empty: waits while it finds too few Pods`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

// Shrinks finds a small machine to be as wanted.
type Shrinks struct{ base }

func (r *Shrinks) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Shrinks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.Size < widget.Spec.Replicas {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas)
}

func newDatabase() *unstructured.Unstructured {
	database := &unstructured.Unstructured{}
	database.SetGroupVersionKind(schema.GroupVersionKind{Group: "storage.example.com", Version: "v1", Kind: "Database"})
	return database
}

type DigsForPhase struct{ base }

func (r *DigsForPhase) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *DigsForPhase) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	database := newDatabase()
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, database); err != nil {
		return ctrl.Result{}, err
	}
	if phase, _, _ := unstructured.NestedString(database.Object, "status", "phase"); phase != "Ready" {
		return ctrl.Result{}, nil // want `awaitchange/object: waits on the Database's Status\[phase\], but nothing watches Databases`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

type DigsForFlag struct{ base }

func (r *DigsForFlag) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *DigsForFlag) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	database := newDatabase()
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, database); err != nil {
		return ctrl.Result{}, err
	}
	isUp, _, err := unstructured.NestedBool(database.Object, "status", "up")
	if err != nil {
		return ctrl.Result{}, err
	}
	if !isUp {
		return ctrl.Result{}, nil // want `waits on the Database's Status\[up\]`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

// DigsInSpec reads a setting.
type DigsInSpec struct{ base }

func (r *DigsInSpec) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *DigsInSpec) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	database := newDatabase()
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, database); err != nil {
		return ctrl.Result{}, err
	}
	if engine, _, _ := unstructured.NestedString(database.Object, "spec", "engine"); engine != "postgres" {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

// NeedsIt goes on without the Secret only if it has been told to.
type NeedsIt struct{ base }

func (r *NeedsIt) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *NeedsIt) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &corev1.Secret{})
	if apierrors.IsNotFound(err) && !widget.Spec.Paused {
		return ctrl.Result{}, nil // want `awaitchange/object: waits while the Secret is missing`
	}
	if client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

var errNoImage = errors.New("no image")

func (r *base) imageOf(ctx context.Context, widget *api.Widget) (string, error) {
	var gadget api.Gadget
	err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &gadget)
	if apierrors.IsNotFound(err) {
		if widget.Spec.Image == "" {
			return "", errNoImage
		}
		return widget.Spec.Image, nil
	}
	return gadget.Spec.Image, err
}

type FallsBack struct{ base }

func (r *FallsBack) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *FallsBack) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	image, err := r.imageOf(ctx, widget)
	if errors.Is(err, errNoImage) {
		return ctrl.Result{}, nil // want `awaitchange/object: waits while the Gadget is missing`
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{Data: map[string]string{"image": image}})
}
