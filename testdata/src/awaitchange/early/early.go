// Package early holds returns that come short of the goal, for reasons that no name tells.
package early

import (
	"context"
	"errors"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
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

func (b *base) resize(ctx context.Context, widget *api.Widget) error {
	return b.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas)
}

func (b *base) hasSynced(ctx context.Context, name string) (bool, error) {
	machine, err := b.cloud.Describe(ctx, name)
	if err != nil {
		return false, err
	}
	if machine.State == "in-sync" {
		return true, nil
	}
	return false, nil
}

// Syncs changes the machine only once that has caught up.
type Syncs struct{ base }

func (r *Syncs) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Syncs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	synced, err := r.hasSynced(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !synced {
		return ctrl.Result{}, nil // want `awaitchange/early: stops early on the state that Describe reports`
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// Polls is Syncs with a timer.
type Polls struct{ base }

func (r *Polls) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Polls) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	synced, err := r.hasSynced(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !synced {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// AsWanted finds nothing to change.
type AsWanted struct{ base }

func (r *AsWanted) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AsWanted) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.Size == widget.Spec.Replicas {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// Grows starts a change, and leaves the rest to a pass that nothing brings.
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
		if err := r.resize(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // want `awaitchange/early: stops early on the state that Describe reports`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{Data: map[string]string{"id": machine.ID}})
}

// Scales stops after a change to a workload that it does not watch.
type Scales struct{ base }

func (r *Scales) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Scales) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var workload appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &workload); err != nil {
		return ctrl.Result{}, err
	}
	if *workload.Spec.Replicas != widget.Spec.Replicas {
		workload.Spec.Replicas = &widget.Spec.Replicas
		if err := r.Update(ctx, &workload); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // want `awaitchange/early: stops early after the Update of the Deployment`
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// ScalesOwned hears of that change.
type ScalesOwned struct{ base }

func (r *ScalesOwned) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&appsv1.Deployment{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ScalesOwned) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var workload appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &workload); err != nil {
		return ctrl.Result{}, err
	}
	if *workload.Spec.Replicas != widget.Spec.Replicas {
		workload.Spec.Replicas = &widget.Spec.Replicas
		if err := r.Update(ctx, &workload); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // asked about
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

type later struct{ delay time.Duration }

func (e *later) Error() string { return "not yet" }

func (b *base) prepare(ctx context.Context, widget *api.Widget) error {
	machine, err := b.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return err
	}
	if machine.State == "locked" {
		return &later{delay: time.Minute}
	}
	return b.resize(ctx, widget)
}

func isLater(err error) bool {
	var notYet *later
	return errors.As(err, &notYet) && notYet.delay > 0
}

// DropsDelay recognises the error, and not what it asks for.
type DropsDelay struct{ base }

func (r *DropsDelay) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *DropsDelay) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.prepare(ctx, widget); err != nil {
		var notYet *later
		if errors.As(err, &notYet) {
			return ctrl.Result{}, nil // want `awaitchange/early: stops early for an error that carries a delay`
		}
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// AsksHelper does so through a predicate.
type AsksHelper struct{ base }

func (r *AsksHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AsksHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.prepare(ctx, widget); err != nil {
		if isLater(err) {
			return ctrl.Result{}, nil // want `awaitchange/early: stops early for an error that carries a delay`
		}
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// KeepsDelay passes the delay on.
type KeepsDelay struct{ base }

func (r *KeepsDelay) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *KeepsDelay) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.prepare(ctx, widget); err != nil {
		var notYet *later
		if errors.As(err, &notYet) {
			return ctrl.Result{RequeueAfter: notYet.delay}, nil
		}
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// Notes says that it is not there yet, and has nothing more to do either way.
type Notes struct{ base }

func (r *Notes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Notes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State == "pending" {
		if machine.ID != "" {
			widget.Status.ExternalID = machine.ID
			if err := r.Status().Update(ctx, widget); err != nil {
				return ctrl.Result{}, err
			}
		}
		return ctrl.Result{}, nil // want `awaitchange/early: stops early on the state that Describe reports`
	}
	return ctrl.Result{}, nil
}

// Unfilled needs a field that another controller fills in.
type Unfilled struct{ base }

func (r *Unfilled) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unfilled) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if gadget.Spec.Image == "" {
		return ctrl.Result{}, nil // want `awaitchange/early: stops early on the state of the Gadget`
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// Renames has not let its object go by swapping one finalizer for another.
type Renames struct{ base }

func (r *Renames) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Renames) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if controllerutil.RemoveFinalizer(widget, "old") {
		controllerutil.AddFinalizer(widget, "example.com/new")
	}
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{}, nil // want `awaitchange/object: waits on the Gadget's Status.Ready`
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

func (b *base) claim(ctx context.Context, widget *api.Widget) error {
	var secret corev1.Secret
	if err := b.Get(ctx, client.ObjectKeyFromObject(widget), &secret); err != nil {
		return err
	}
	secret.Labels = map[string]string{"used-by": widget.Name}
	return b.Update(ctx, &secret)
}

// Claims cannot go on without the Secret that it labels.
type Claims struct{ base }

func (r *Claims) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Claims) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.claim(ctx, widget); err != nil {
		if apierrors.IsNotFound(err) {
			return ctrl.Result{}, nil // want `awaitchange/early: stops early while the Secret is missing`
		}
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// Paused hears when its own spec changes.
type Paused struct{ base }

func (r *Paused) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Paused) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Paused {
		return ctrl.Result{}, nil // asked about
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// Advances saves the phase that sends the next pass the other way.
type Advances struct{ base }

func (r *Advances) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Advances) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ObservedGeneration != widget.Generation {
		widget.Status.ObservedGeneration = widget.Generation
		if err := r.Status().Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // asked about
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

func (b *base) settings(ctx context.Context, widget *api.Widget) (*corev1.ConfigMap, error) {
	settings := &corev1.ConfigMap{}
	err := b.Get(ctx, client.ObjectKeyFromObject(widget), settings)
	return settings, err
}

// Cautious tests for a nil that never comes.
type Cautious struct{ base }

func (r *Cautious) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Cautious) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	settings, err := r.settings(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if settings == nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// PassesOn has a helper that gives back the Result that it is handed.
type PassesOn struct{ base }

func (r *PassesOn) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *PassesOn) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return r.alsoResize(ctx, widget, ctrl.Result{})
}

func (r *PassesOn) alsoResize(ctx context.Context, widget *api.Widget, result ctrl.Result) (ctrl.Result, error) {
	synced, err := r.hasSynced(ctx, widget.Name)
	if err != nil {
		return result, err
	}
	if !synced {
		return result, nil
	}
	return result, r.resize(ctx, widget)
}

// Launches starts a machine and says so in a status that its caller saves.
type Launches struct{ base }

func (r *Launches) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Launches) Reconcile(ctx context.Context, widget *api.Widget) (_ ctrl.Result, err error) {
	defer func() { err = errors.Join(err, r.Status().Update(ctx, widget)) }()
	return r.launchOrResize(ctx, widget)
}

func (r *Launches) launchOrResize(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	synced, err := r.hasSynced(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !synced {
		if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.Message = "launched"
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}
