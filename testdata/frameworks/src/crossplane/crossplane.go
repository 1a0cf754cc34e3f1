// Package crossplane has controllers on crossplane-runtime.
package crossplane

import (
	"context"
	"log"
	"net/http"

	xperrors "github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	xpmeta "github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/ratelimiter"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	batchv1 "k8s.io/api/batch/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/frameworks/src/api"
)

type Claim struct{ client.Client }

func (r *Claim) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !xpmeta.FinalizerExists(&widget, api.Finalizer) {
		xpmeta.AddFinalizer(&widget, api.Finalizer)                                         // want `stuckfinalizer/readded`
		return ctrl.Result{}, xperrors.Wrap(r.Update(ctx, &widget), "adding the finalizer") // want `stops after writing the Widget's finalizers`
	}
	if xpmeta.WasDeleted(&widget) {
		xpmeta.RemoveFinalizer(&widget, api.Finalizer)
		return ctrl.Result{}, xperrors.Wrap(r.Update(ctx, &widget), "removing the finalizer")
	}
	if err := r.Create(ctx, &batchv1.Job{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// wired: widget Claim.Reconcile Widget: for Widget (no status)
func (r *Claim) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&api.Widget{}).
		WithEventFilter(resource.DesiredStateChanged()).
		Complete(ratelimiter.NewReconciler("claim", xperrors.WithSilentRequeueOnConflict(r), ratelimiter.NewGlobal(1)))
}

// wired: gadget Setup Gadget: for Gadget
func Setup(mgr ctrl.Manager, kind resource.ManagedKind, connector managed.ExternalConnector) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Gadget{}).Complete(managed.NewReconciler(mgr, kind, managed.WithExternalConnector(connector)))
}

type External struct{ url string }

func (e *External) Create(_ context.Context, mg resource.Managed) (managed.ExternalCreation, error) {
	_, err := http.Post(e.url+mg.GetName(), "text/plain", nil)
	return managed.ExternalCreation{}, xperrors.Wrap(err, "creating")
}

type Noting struct{ url string }

// Create notes its success where the managed reconciler does not keep it.
func (e *Noting) Create(_ context.Context, gadget *api.Gadget) (managed.ExternalCreation, error) {
	_, err := http.Post(e.url+gadget.Name, "text/plain", nil)
	gadget.Status.Ready = err == nil // want `loststatus/reverted: Status.Ready is set in Create`
	return managed.ExternalCreation{}, err
}

func (e *Noting) Observe(_ context.Context, gadget *api.Gadget) (managed.ExternalObservation, error) {
	_, err := http.Get(e.url + gadget.Name)
	gadget.Status.Ready = err == nil
	return managed.ExternalObservation{}, err
}

type Untyped struct{ url string }

func (e *Untyped) Create(_ context.Context, mg resource.Managed) (managed.ExternalCreation, error) {
	_, err := http.Post(e.url+mg.GetName(), "text/plain", nil)
	if widget, ok := any(mg).(*api.Widget); ok && err == nil {
		widget.Annotations["created"] = "true"
		widget.Status.Ready = true // want `loststatus/reverted: Status.Ready is set in Create`
	}
	return managed.ExternalCreation{}, err
}

// Update loses its error, but the managed reconciler polls.
func (e *External) Update(_ context.Context, mg resource.Managed) (managed.ExternalUpdate, error) {
	if _, err := http.Post(e.url+mg.GetName(), "text/plain", nil); err != nil {
		log.Print(err)
	}
	return managed.ExternalUpdate{}, nil
}
