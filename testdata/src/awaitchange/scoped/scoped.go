// Package scoped hands one struct of flags to every step of a pass.
package scoped

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type scope struct {
	client.Client
	key                      client.ObjectKey
	lacksSecret, lacksConfig bool
	result                   ctrl.Result
}

func fetch(ctx context.Context, s *scope, object client.Object) error {
	if err := s.Get(ctx, s.key, object); err != nil {
		return fmt.Errorf("fetch: %w", err)
	}
	return nil
}

func findSecret(ctx context.Context, s *scope) error {
	err := fetch(ctx, s, &corev1.Secret{})
	if apierrors.IsNotFound(err) {
		s.lacksSecret = true
		return nil
	}
	return err
}

func findConfig(ctx context.Context, s *scope) error {
	err := fetch(ctx, s, &corev1.ConfigMap{})
	if apierrors.IsNotFound(err) {
		s.lacksConfig, s.result.RequeueAfter = true, time.Minute
		return nil
	}
	return err
}

func publish(ctx context.Context, s *scope) error {
	if s.lacksConfig {
		return nil
	}
	return s.Create(ctx, &api.Gadget{})
}

func prepare(ctx context.Context, s *scope) error { return fetch(ctx, s, &api.Widget{}) }

// Forgets has a flag outlive a step that does not look at it.
type Forgets struct{ client.Client }

func (r *Forgets) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	s := &scope{Client: r.Client, key: client.ObjectKey{Namespace: req.Namespace, Name: "token"}}
	if err := findSecret(ctx, s); err != nil {
		return ctrl.Result{}, err
	}
	if err := prepare(ctx, s); err != nil {
		return ctrl.Result{}, err
	}
	if s.lacksSecret {
		return ctrl.Result{}, nil // want `waits while the Secret is missing`
	}
	return ctrl.Result{}, publish(ctx, s)
}

func (r *Forgets) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}

// Polls has its timer outlive a step that looks at another field.
type Polls struct{ client.Client }

func (r *Polls) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	s := &scope{Client: r.Client, key: req.NamespacedName}
	if err := findConfig(ctx, s); err != nil {
		return ctrl.Result{}, err
	}
	if err := publish(ctx, s); err != nil {
		return ctrl.Result{}, err
	}
	return s.result, nil
}

func (r *Polls) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}
