// Package watched varies the wiring of one wait.
package watched

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (b *base) isReady(ctx context.Context, key client.ObjectKey) (bool, error) {
	var gadget api.Gadget
	err := b.Get(ctx, key, &gadget)
	return gadget.Status.Ready, err
}

func (b *base) deploy(ctx context.Context, key client.ObjectKey) error {
	return b.Create(ctx, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}})
}

type Owned struct{ base }

func (r *Owned) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}).Complete(r)
}

func (r *Owned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ready, err := r.isReady(ctx, req.NamespacedName)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.deploy(ctx, req.NamespacedName)
}

// Filtered meant its predicate for Widgets alone.
type Filtered struct{ base }

func (r *Filtered) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}).
		WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}

func (r *Filtered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ready, err := r.isReady(ctx, req.NamespacedName)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !ready {
		return ctrl.Result{}, nil // want `Gadgets drops`
	}
	return ctrl.Result{}, r.deploy(ctx, req.NamespacedName)
}

// Late adds its watch after Build.
type Late struct{ base }

func (r *Late) Setup(mgr ctrl.Manager) error {
	built, err := ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Build(r)
	if err != nil {
		return err
	}
	return built.Watch(source.Kind(mgr.GetCache(), &api.Gadget{}, &handler.TypedEnqueueRequestForObject[*api.Gadget]{}))
}

func (r *Late) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ready, err := r.isReady(ctx, req.NamespacedName)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.deploy(ctx, req.NamespacedName)
}

// MidPass adds its watch when it first needs it.
type MidPass struct {
	base
	mgr   ctrl.Manager
	built controller.Controller
}

func (r *MidPass) Setup(mgr ctrl.Manager) (err error) {
	r.mgr = mgr
	r.built, err = ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Build(r)
	return err
}

func (r *MidPass) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.built.Watch(source.Kind(r.mgr.GetCache(), &api.Gadget{}, &handler.TypedEnqueueRequestForObject[*api.Gadget]{})); err != nil {
		return ctrl.Result{}, err
	}
	ready, err := r.isReady(ctx, req.NamespacedName)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.deploy(ctx, req.NamespacedName)
}

// Unresolved watches whatever its caller passes.
type Unresolved struct{ base }

func (r *Unresolved) Setup(mgr ctrl.Manager, extra source.Source) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WatchesRawSource(extra).Complete(r)
}

func (r *Unresolved) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ready, err := r.isReady(ctx, req.NamespacedName)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.deploy(ctx, req.NamespacedName)
}

// Unwired has no wiring in view.
type Unwired struct{ base }

func (r *Unwired) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ready, err := r.isReady(ctx, req.NamespacedName)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.deploy(ctx, req.NamespacedName)
}

// Bare is made without the builder.
type Bare struct{ base }

func (r *Bare) Setup(mgr ctrl.Manager) error {
	made, err := controller.New("bare", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	return made.Watch(source.Kind(mgr.GetCache(), &api.Widget{}, &handler.TypedEnqueueRequestForObject[*api.Widget]{}))
}

func (r *Bare) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ready, err := r.isReady(ctx, req.NamespacedName)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !ready {
		return ctrl.Result{}, nil // want `nothing watches Gadgets`
	}
	return ctrl.Result{}, r.deploy(ctx, req.NamespacedName)
}

// Typed has a request type of its own.
type Typed struct{ base }

type job struct{ key client.ObjectKey }

func (r *Typed) Setup(mgr ctrl.Manager) error {
	toJob := func(_ context.Context, object client.Object) []job {
		return []job{{client.ObjectKeyFromObject(object)}}
	}
	return builder.TypedControllerManagedBy[job](mgr).Named("typed").
		Watches(&api.Widget{}, handler.TypedEnqueueRequestsFromMapFunc(toJob)).Complete(r)
}

func (r *Typed) Reconcile(ctx context.Context, req job) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.key, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	ready, err := r.isReady(ctx, req.key)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !ready {
		return ctrl.Result{}, nil // want `nothing watches Gadgets`
	}
	return ctrl.Result{}, r.deploy(ctx, req.key)
}

// Wakes changes its own status, and polls in the pass which that starts.
type Wakes struct{ base }

func (r *Wakes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Wakes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	ready, err := r.isReady(ctx, req.NamespacedName)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !ready {
		if widget.Status.Phase != api.Pending {
			widget.Status.Phase = api.Pending
			return ctrl.Result{}, r.Status().Update(ctx, &widget)
		}
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, r.deploy(ctx, req.NamespacedName)
}
