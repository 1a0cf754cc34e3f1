// Package carried reports a wait as an error that carries its delay.
package carried

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type tooEarly struct{ left time.Duration }

func (e *tooEarly) Error() string { return "too early" }

func (e *tooEarly) Left() time.Duration { return e.left }

func expire(ctx context.Context, c client.Client, widget *api.Widget) error {
	expiry := widget.CreationTimestamp.Add(widget.Spec.TTL.Duration)
	if time.Now().Before(expiry) {
		return &tooEarly{time.Until(expiry)}
	}
	return c.Delete(ctx, widget)
}

// Prefilled gives errors.As a variable that already points to something.
type Prefilled struct{ client.Client }

func (r *Prefilled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := expire(ctx, r.Client, widget)
	if early := new(tooEarly); errors.As(err, &early) {
		return ctrl.Result{RequeueAfter: early.Left()}, nil
	}
	return ctrl.Result{}, err
}

func (r *Prefilled) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}

// Literal does the same with a literal, and reads the field.
type Literal struct{ client.Client }

func (r *Literal) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	early := &tooEarly{}
	if err := expire(ctx, r.Client, widget); !errors.As(err, &early) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: early.left}, nil
}

func (r *Literal) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}
