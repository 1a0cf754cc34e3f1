package waits

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Missing struct{ base }

func (r *Missing) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, ref(widget), &secret); err != nil {
		if apierrors.IsNotFound(err) {
			return ctrl.Result{}, nil // want `Secret is missing.*nothing watches Secrets`
		}
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

type IgnoredNotFound struct{ base }

func (r *IgnoredNotFound) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var settings corev1.ConfigMap
	if err := r.Get(ctx, ref(widget), &settings); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `ConfigMap is missing`
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

type NotReady struct{ base }

func (r *NotReady) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, ref(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{}, nil // want `nothing watches Gadgets`
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

type Condition struct{ base }

func (r *Condition) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, ref(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !meta.IsStatusConditionTrue(gadget.Status.Conditions, "Ready") {
		ctrl.LoggerFrom(ctx).Info("not yet")
		return ctrl.Result{}, nil // want `nothing watches Gadgets`
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

// Flag learns of the wait from a helper's boolean.
type Flag struct{ base }

func (r *Flag) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	bound, err := r.isBound(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !bound {
		return ctrl.Result{}, nil // want `nothing watches PersistentVolumeClaims`
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

func (r *Flag) isBound(ctx context.Context, widget *api.Widget) (bool, error) {
	var claim corev1.PersistentVolumeClaim
	if err := r.Get(ctx, ref(widget), &claim); err != nil {
		return false, err
	}
	return claim.Status.Phase == corev1.ClaimBound, nil
}

// Replicas has only its status left to write.
type Replicas struct{ base }

func (r *Replicas) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var set appsv1.StatefulSet
	if err := r.Get(ctx, ref(widget), &set); err != nil {
		return ctrl.Result{}, err
	}
	if set.Status.ReadyReplicas < widget.Spec.Replicas {
		return ctrl.Result{}, nil // want `nothing watches StatefulSets`
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type StillThere struct{ base }

func (r *StillThere) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var gadgets api.GadgetList
	if err := r.List(ctx, &gadgets, client.InNamespace(widget.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	if len(gadgets.Items) > 0 {
		return ctrl.Result{}, nil // want `nothing watches Gadgets`
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type Polls struct{ base }

func (r *Polls) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, ref(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

// Fails waits by returning an error, which is retried.
type Fails struct{ base }

func (r *Fails) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, ref(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{}, fmt.Errorf("%s is not ready", gadget.Name)
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

// OwnField waits for a change to the object itself.
type OwnField struct{ base }

func (r *OwnField) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Paused || widget.Status.ExternalID == "" {
		ctrl.LoggerFrom(ctx).Info("waiting")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

// Creates makes what is missing.
type Creates struct{ base }

func (r *Creates) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var deployment appsv1.Deployment
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &deployment)
	if apierrors.IsNotFound(err) {
		return ctrl.Result{}, r.deploy(ctx, widget)
	}
	return ctrl.Result{}, err
}

// AsWanted stops because there is nothing to change.
type AsWanted struct{ base }

func (r *AsWanted) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, ref(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if gadget.Spec.Paused {
		return ctrl.Result{}, nil
	}
	gadget.Spec.Paused = true
	return ctrl.Result{}, r.Update(ctx, &gadget)
}

// Optional does without what is missing.
type Optional struct{ base }

func (r *Optional) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var overrides corev1.ConfigMap
	if err := r.Get(ctx, ref(widget), &overrides); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

type Hinted struct {
	base
	reminders chan string
}

func (r *Hinted) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, ref(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		r.remind(widget.Name)
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

//reconcilelint:retries
func (r *Hinted) remind(name string) { r.reminders <- name }

// Deferred sets its timer on the way out.
type Deferred struct{ base }

func (r *Deferred) Reconcile(ctx context.Context, widget *api.Widget) (result ctrl.Result, err error) {
	defer func() {
		if err == nil && result.IsZero() {
			result.RequeueAfter = time.Hour
		}
	}()
	var gadget api.Gadget
	if err := r.Get(ctx, ref(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}
