// Package fallbacks holds lookups whose failure the code has an answer for.
package fallbacks

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	live  client.Reader
	cloud *cloud.Client
}

type Probes struct{ base }

func (r *Probes) answers(ctx context.Context, name string) bool {
	if _, err := r.cloud.Describe(ctx, name); err != nil { // want `forgottenerror/fallback`
		return false
	}
	return true
}

func (r *Probes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if r.answers(ctx, widget.Name) {
		ctrl.LoggerFrom(ctx).Info("the machine answers")
	}
	return ctrl.Result{}, nil
}

type Inherits struct{ base }

func (r *Inherits) labelsOf(ctx context.Context, name string) map[string]string {
	var node corev1.Node
	if err := r.live.Get(ctx, client.ObjectKey{Name: name}, &node); err != nil { // want `forgottenerror/fallback`
		ctrl.LoggerFrom(ctx).Error(err, "going without the node's labels")
		return nil
	}
	return node.Labels
}

func (r *Inherits) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pod corev1.Pod
	pod.Labels = r.labelsOf(ctx, widget.Spec.Ref)
	return ctrl.Result{}, r.Create(ctx, &pod)
}

// Skips gives up its work on the helper's answer.
type Skips struct{ base }

func (r *Skips) exists(ctx context.Context, name string) bool {
	if _, err := r.cloud.Describe(ctx, name); err != nil { // want `forgottenerror/stops`
		return false
	}
	return true
}

func (r *Skips) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !r.exists(ctx, widget.Name) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 1)
}

// EndsAtOnce does without the preparation, and reports how the main work went.
type EndsAtOnce struct{ base }

func (r *EndsAtOnce) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		_, err = r.cloud.Terminate(ctx, widget.Name)
		return ctrl.Result{}, err
	}
	if err := r.cloud.Resize(ctx, widget.Name, 0); err != nil {
		return ctrl.Result{}, err
	}
	_, err = r.cloud.Terminate(ctx, widget.Name)
	return ctrl.Result{}, err
}

type SizesBlindly struct{ base }

func (r *SizesBlindly) resize(ctx context.Context, name string, size int32) error {
	return r.cloud.Resize(ctx, name, size)
}

func (r *SizesBlindly) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	switch {
	case err != nil:
		return ctrl.Result{}, r.resize(ctx, widget.Name, 1)
	case machine == nil:
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.resize(ctx, widget.Name, 2)
}

// DoesOtherWork never comes to the change that the lookup was for.
type DoesOtherWork struct{ base }

func (r *DoesOtherWork) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.cloud.Describe(ctx, widget.Name); err != nil { // want `Describe`
		return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 0)
	}
	_, err := r.cloud.Terminate(ctx, widget.Name)
	return ctrl.Result{}, err
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client, b.live = mgr.GetClient(), mgr.GetAPIReader()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&Probes{b}), wire(&Inherits{b}), wire(&Skips{b}), wire(&EndsAtOnce{b}), wire(&SizesBlindly{b}), wire(&DoesOtherWork{b}))
}
