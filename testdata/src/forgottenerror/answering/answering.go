// Package answering writes in goroutines that answer the pass on a channel.
package answering

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func together(steps ...func() error) chan error {
	outcomes := make(chan error, len(steps))
	for _, step := range steps {
		go func() { outcomes <- step() }()
	}
	return outcomes
}

type Fanned struct{ client.Client }

func (r *Fanned) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Fanned) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	outcomes := together(
		func() error { return r.Create(ctx, &corev1.Secret{}) },
		func() error {
			if err := r.Create(ctx, &corev1.Service{}); err != nil { // want `forgottenerror/.*Create of the Service`
				ctrl.Log.Error(err, "exposing")
			}
			return nil
		},
	)
	for range 2 {
		if err := <-outcomes; err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

type Selected struct{ client.Client }

func (r *Selected) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Selected) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	done := make(chan struct{}, 1)
	go func() {
		if err := r.Create(ctx, &corev1.Service{}); err != nil { // want `forgottenerror/`
			ctrl.Log.Error(err, "exposing")
		}
		done <- struct{}{}
	}()
	select {
	case <-done:
		return ctrl.Result{}, nil
	case <-ctx.Done():
		return ctrl.Result{}, ctx.Err()
	}
}

// Reported hands each failure to the pass.
type Reported struct{ client.Client }

func (r *Reported) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Reported) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	succeeded := make(chan bool, 1)
	go func() {
		if err := r.Create(ctx, &corev1.Service{}); err != nil {
			succeeded <- false
			return
		}
		succeeded <- true
	}()
	if !<-succeeded {
		return ctrl.Result{}, errors.New("not exposed")
	}
	return ctrl.Result{}, nil
}

// Background answers whoever reads a channel that outlives the pass.
type Background struct {
	client.Client
	done chan struct{}
}

func (r *Background) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Background) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	go func() {
		if err := r.Create(ctx, &corev1.Service{}); err != nil {
			ctrl.Log.Error(err, "exposing")
		}
		r.done <- struct{}{}
	}()
	return ctrl.Result{}, nil
}

// Silent tells of a failure by giving no answer.
type Silent struct{ client.Client }

func (r *Silent) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Silent) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	done := make(chan struct{}, 1)
	go func() {
		if err := r.Create(ctx, &corev1.Service{}); err != nil {
			return
		}
		done <- struct{}{}
	}()
	select {
	case <-done:
		return ctrl.Result{}, nil
	case <-ctx.Done():
		return ctrl.Result{}, ctx.Err()
	}
}

// Endless starts a goroutine that never ends, which the rest of the pass does not wait for.
type Endless struct{ client.Client }

func (r *Endless) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Endless) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	probes := make(chan error)
	go func() {
		for {
			probes <- r.List(ctx, &corev1.PodList{})
		}
	}()
	if err := r.Create(ctx, &corev1.Service{}); err != nil { // want `forgottenerror/`
		ctrl.Log.Error(err, "exposing")
	}
	return ctrl.Result{}, nil
}
