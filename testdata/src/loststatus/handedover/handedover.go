// Package handedover moves a status to a fresh copy of the object, in order to save it there.
package handedover

import (
	"context"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type Retried struct{ client.Client }

func (r *Retried) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		fresh := new(api.Widget)
		if err := r.Get(ctx, req.NamespacedName, fresh); err != nil {
			return err
		}
		fresh.Status = widget.Status
		return r.Update(ctx, fresh) // want `loststatus/plain`
	})
}

type Patched struct{ client.Client }

func (r *Patched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Labels["paused"] != "" {
		widget.Status.Ready = false
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.save(ctx, req, widget)
}

func (r *Patched) save(ctx context.Context, req ctrl.Request, widget *api.Widget) error {
	fresh := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, fresh); err != nil {
		return err
	}
	base := client.MergeFrom(fresh.DeepCopy())
	fresh.Status = widget.Status
	return r.Patch(ctx, fresh, base) // want `loststatus/plain`
}

type Saved struct{ client.Client }

func (r *Saved) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, fresh := new(api.Widget), new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	if err := r.Get(ctx, req.NamespacedName, fresh); err != nil {
		return ctrl.Result{}, err
	}
	fresh.Status = widget.Status
	return ctrl.Result{}, r.Status().Update(ctx, fresh)
}

// SavedBySource writes the status from the object that it was taken from.
type SavedBySource struct{ client.Client }

func (r *SavedBySource) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, fresh := new(api.Widget), new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, req.NamespacedName, fresh); err != nil {
		return ctrl.Result{}, err
	}
	fresh.Status, fresh.Labels = widget.Status, map[string]string{"ready": "true"}
	return ctrl.Result{}, r.Update(ctx, fresh)
}

// CopiedBack keeps the object in step with the copy that it has saved.
type CopiedBack struct{ client.Client }

func (r *CopiedBack) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	draft := widget.DeepCopy()
	draft.Status.Ready = true
	if err := r.Status().Update(ctx, draft); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status = draft.Status
	return ctrl.Result{}, nil
}

type CopiedBackAfterHelper struct{ client.Client }

func (r *CopiedBackAfterHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	draft := widget.DeepCopy()
	err := r.markReady(ctx, draft)
	widget.Status = draft.Status
	return ctrl.Result{}, err
}

func (r *CopiedBackAfterHelper) markReady(ctx context.Context, draft *api.Widget) error {
	base := client.MergeFrom(draft.DeepCopy())
	draft.Status.Ready = true
	return r.Status().Patch(ctx, draft, base)
}

// CopiedBackUnsaved saves neither.
type CopiedBackUnsaved struct{ client.Client }

func (r *CopiedBackUnsaved) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	draft := widget.DeepCopy()
	draft.Status.Ready = true
	widget.Status = draft.Status // want `loststatus/unsaved`
	return ctrl.Result{}, nil
}
