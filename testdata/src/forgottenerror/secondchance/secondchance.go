// Package secondchance drops errors whose work gets done in another way.
package secondchance

import (
	"context"
	"errors"
	"log"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type Router interface {
	UpdateRoute(ctx context.Context, name string) error
	AddRoute(ctx context.Context, name string) error
	DeleteRoute(ctx context.Context, name string) error
}

type base struct {
	client.Client
	cloud  *cloud.Client
	router Router
}

// Ticks resizes on every tick.
type Ticks struct{ base }

func (r *Ticks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return ctrl.Result{}, nil
		case <-ticker.C:
			r.resizeAll(ctx, widget)
		}
	}
}

func (r *Ticks) resizeAll(ctx context.Context, widget *api.Widget) {
	for _, id := range widget.Finalizers {
		if err := r.cloud.Resize(ctx, id, 1); err != nil {
			log.Print(err)
		}
	}
}

// Naps sleeps between its rounds.
type Naps struct{ base }

func (r *Naps) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for ctx.Err() == nil {
		for id := range widget.Labels {
			if err := r.cloud.Resize(ctx, id, 1); err != nil {
				log.Print(err)
			}
		}
		time.Sleep(time.Second)
	}
	return ctrl.Result{}, nil
}

// Paces only sleeps between its items.
type Paces struct{ base }

func (r *Paces) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for _, id := range widget.Finalizers {
		if err := r.cloud.Resize(ctx, id, 1); err != nil { // want `forgottenerror/continues`
			log.Print(err)
		}
		time.Sleep(time.Second)
	}
	return ctrl.Result{}, nil
}

// Adds what it cannot update.
type Adds struct{ base }

func (r *Adds) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.router.UpdateRoute(ctx, widget.Name); err != nil {
		return ctrl.Result{}, r.router.AddRoute(ctx, widget.Name)
	}
	return ctrl.Result{}, nil
}

// RollsBack ends with no route.
type RollsBack struct{ base }

func (r *RollsBack) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.router.UpdateRoute(ctx, widget.Name); err != nil { // want `forgottenerror/stops`
		return ctrl.Result{}, r.router.DeleteRoute(ctx, widget.Name)
	}
	return ctrl.Result{}, nil
}

// Reuses a machine that still answers.
type Reuses struct{ base }

func (r *Reuses) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.machineFor(ctx, widget)
	log.Print(machine)
	return ctrl.Result{}, err
}

func (r *Reuses) machineFor(ctx context.Context, widget *api.Widget) (*cloud.Machine, error) {
	if widget.Spec.Ref != "" {
		if machine, err := r.cloud.Describe(ctx, widget.Spec.Ref); err == nil {
			return machine, nil
		}
	}
	return r.cloud.Describe(ctx, widget.Name)
}

// Renews changes its Secret before it saves the status.
type Renews struct{ base }

func (r *Renews) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &secret); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	if secret.Labels["image"] != widget.Spec.Image {
		secret.Labels["image"] = widget.Spec.Image
		if err := r.Update(ctx, &secret); err != nil {
			return ctrl.Result{}, err
		}
		if err := r.Status().Update(ctx, widget); err != nil {
			log.Print(err)
		}
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Rewrites sends its Secret whether or not it differs.
type Rewrites struct{ base }

func (r *Rewrites) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &secret); err != nil {
		return ctrl.Result{}, err
	}
	secret.Labels["image"] = widget.Spec.Image
	if err := r.Update(ctx, &secret); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	if err := r.Status().Update(ctx, widget); err != nil { // want `forgottenerror/ownwrite`
		log.Print(err)
	}
	return ctrl.Result{}, nil
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Secret{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&Ticks{b}), wire(&Naps{b}), wire(&Paces{b}), wire(&Adds{b}), wire(&RollsBack{b}), wire(&Reuses{b}), wire(&Renews{b}), wire(&Rewrites{b}))
}
