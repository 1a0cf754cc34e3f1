// Package madeup holds dropped errors that the rest of the pass may make up for.
package madeup

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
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

// Insists writes until a read shows the label.
type Insists struct{ base }

func (r *Insists) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for ctx.Err() == nil {
		var node corev1.Node
		if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &node); err != nil {
			return ctrl.Result{}, err
		}
		if node.Labels["pool"] != "" {
			return ctrl.Result{}, nil
		}
		node.Labels = map[string]string{"pool": widget.Name}
		if err := r.Update(ctx, &node); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "labelling")
		}
		time.Sleep(time.Second)
	}
	return ctrl.Result{}, errors.New("out of time")
}

// LabelsEach goes on to another object.
type LabelsEach struct{ base }

func (r *LabelsEach) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for _, name := range []string{"left", "right"} {
		var node corev1.Node
		if err := r.Get(ctx, client.ObjectKey{Name: name}, &node); err != nil {
			return ctrl.Result{}, err
		}
		node.Labels = map[string]string{"pool": widget.Name}
		if err := r.Update(ctx, &node); err != nil { // want `Update of the Node`
			ctrl.LoggerFrom(ctx).Error(err, "labelling")
		}
	}
	return ctrl.Result{}, nil
}

// FailsForGood overwrites an error that a retry would not come back to.
type FailsForGood struct{ base }

func (r *FailsForGood) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == api.Failed {
		return ctrl.Result{}, nil
	}
	_, err := r.cloud.Launch(ctx, widget.Name)
	if err != nil {
		widget.Status.Phase = api.Failed // want `forgottenerror/final: any error of Launch`
		err = r.Status().Update(ctx, widget)
		if err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// SavesAll writes the status of every Widget, its own among them.
type SavesAll struct{ base }

func (r *SavesAll) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = true
	if err := r.Status().Update(ctx, widget); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "saving")
	}
	var all api.WidgetList
	if err := r.List(ctx, &all); err != nil {
		return ctrl.Result{}, err
	}
	for i := range all.Items {
		all.Items[i].Status.Ready = true
		if err := r.Status().Update(ctx, &all.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// SavesAllAtOnce does the same side by side.
type SavesAllAtOnce struct{ base }

func (r *SavesAllAtOnce) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = true
	if err := r.Status().Update(ctx, widget); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "saving")
	}
	var all api.WidgetList
	if err := r.List(ctx, &all); err != nil {
		return ctrl.Result{}, err
	}
	var group errgroup.Group
	for i := range all.Items {
		all.Items[i].Status.Ready = true
		group.Go(func() error { return r.Status().Update(ctx, &all.Items[i]) })
	}
	return ctrl.Result{}, group.Wait()
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&Insists{b}), wire(&LabelsEach{b}), wire(&FailsForGood{b}), wire(&SavesAll{b}), wire(&SavesAllAtOnce{b}))
}
