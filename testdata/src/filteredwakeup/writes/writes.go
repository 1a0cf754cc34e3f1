// Package writes holds controllers whose one watch has a generation predicate.
package writes

import (
	"context"
	"errors"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (b *base) deploy(ctx context.Context, widget *api.Widget) error {
	return b.Create(ctx, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}})
}

func wire(mgr ctrl.Manager, r reconcile.ObjectReconciler[*api.Widget]) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func Setup(mgr ctrl.Manager) error {
	b := base{mgr.GetClient()}
	return errors.Join(
		wire(mgr, &Finalizer{b}), wire(mgr, &Added{b}), wire(mgr, &Phases{b}), wire(mgr, &Label{b}), wire(mgr, &Conditions{b}),
		wire(mgr, &Helper{b}), wire(mgr, &Conflict{b}), wire(mgr, &CarriesOn{b}), wire(mgr, &Requeues{b}), wire(mgr, &Defers{b}),
		wire(mgr, &Defaults{b}), wire(mgr, &Finished{b}), wire(mgr, &Releases{b}), wire(mgr, &RetriesConflict{b}),
	)
}

type Finalizer struct{ base }

func (r *Finalizer) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !controllerutil.ContainsFinalizer(widget, api.Finalizer) {
		controllerutil.AddFinalizer(widget, api.Finalizer)
		if err := r.Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // want `finalizers`
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

type Added struct{ base }

func (r *Added) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if controllerutil.AddFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, r.Update(ctx, widget) // want `finalizers`
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

type Phases struct{ base }

func (r *Phases) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	switch widget.Status.Phase {
	case "":
		widget.Status.Phase = api.Pending
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `status`
	case api.Pending:
		if err := r.deploy(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.Phase = api.Done
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

type Label struct{ base }

func (r *Label) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Labels["shard"] == "" {
		before := widget.DeepCopy()
		widget.Labels["shard"] = "a"
		return ctrl.Result{}, r.Patch(ctx, widget, client.MergeFrom(before)) // want `labels`
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

type Conditions struct{ base }

func (r *Conditions) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if len(widget.Status.Conditions) == 0 {
		meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionUnknown})
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `status`
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

type Helper struct{ base }

func (r *Helper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	added, err := r.protect(ctx, widget)
	if err != nil || added {
		return ctrl.Result{}, err // want `finalizers`
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

func (r *Helper) protect(ctx context.Context, object client.Object) (bool, error) {
	if slices.Contains(object.GetFinalizers(), api.Finalizer) {
		return false, nil
	}
	object.SetFinalizers(append(object.GetFinalizers(), api.Finalizer))
	return true, r.Update(ctx, object)
}

type Conflict struct{ base }

func (r *Conflict) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = true
	if err := r.Status().Update(ctx, widget); apierrors.IsConflict(err) {
		return ctrl.Result{}, nil // want `conflict`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

type RetriesConflict struct{ base }

func (r *RetriesConflict) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = true
	if err := r.Status().Update(ctx, widget); apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

type CarriesOn struct{ base }

func (r *CarriesOn) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if controllerutil.AddFinalizer(widget, api.Finalizer) {
		if err := r.Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

type Requeues struct{ base }

func (r *Requeues) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if controllerutil.AddFinalizer(widget, api.Finalizer) {
		return ctrl.Result{Requeue: true}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

// Defers rewrites its result on the way out.
type Defers struct{ base }

func (r *Defers) Reconcile(ctx context.Context, widget *api.Widget) (result ctrl.Result, err error) {
	again := false
	defer func() {
		if again {
			result.RequeueAfter = time.Second
		}
	}()
	if controllerutil.AddFinalizer(widget, api.Finalizer) {
		again = true
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

// Defaults writes the spec, which raises the generation.
type Defaults struct{ base }

func (r *Defaults) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Image == "" {
		widget.Spec.Image = "default"
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}

// Finished has no work left after its write.
type Finished struct{ base }

func (r *Finished) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Ready {
		return ctrl.Result{}, nil
	}
	if err := r.deploy(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type Releases struct{ base }

func (r *Releases) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !widget.DeletionTimestamp.IsZero() && controllerutil.RemoveFinalizer(widget, api.Finalizer) {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, r.deploy(ctx, widget)
}
