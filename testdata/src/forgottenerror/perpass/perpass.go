// Package perpass keeps the objects of a pass by value, in a struct that is made for it.
package perpass

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type visit struct {
	client.Client
	widget   api.Widget
	gadgets  api.GadgetList
	isPaused bool
}

func (v *visit) load(ctx context.Context) error {
	if err := v.Get(ctx, client.ObjectKeyFromObject(&v.widget), &v.widget); err != nil {
		return err
	}
	if v.isPaused = v.widget.Spec.Paused; v.widget.Spec.Image == "" {
		return errors.New("an image is required")
	}
	return nil
}

type Validated struct{ client.Client }

func (r *Validated) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Validated) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	v := visit{Client: r.Client}
	v.widget.Name, v.widget.Namespace = req.Name, req.Namespace
	if err := v.load(ctx); err != nil || v.isPaused {
		return ctrl.Result{}, err
	}
	if err := v.Create(ctx, &corev1.Service{}); err != nil { // want `forgottenerror/stops`
		ctrl.Log.Error(err, "exposing")
	}
	return ctrl.Result{}, nil
}

type Listed struct{ client.Client }

func (r *Listed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Gadget{}).Complete(r)
}

func (r *Listed) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	v := &visit{Client: r.Client}
	if err := v.List(ctx, &v.gadgets); err != nil {
		return ctrl.Result{}, err
	}
	if v.isPaused = len(v.gadgets.Items) == 0; v.isPaused {
		return ctrl.Result{}, nil
	}
	if err := v.Create(ctx, &corev1.ConfigMap{}); err != nil { // want `forgottenerror/stops`
		ctrl.Log.Error(err, "publishing")
	}
	return ctrl.Result{}, nil
}
