package real

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// Overwrites returns the error of recording the failure, not the failure.
type Overwrites struct{ client.Client }

func (r *Overwrites) validate(ctx context.Context) error {
	return r.Get(ctx, client.ObjectKey{Name: "base"}, &api.Gadget{})
}

func (r *Overwrites) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.validate(ctx); err != nil { // want `the error of validate is overwritten`
		if err = r.Status().Update(ctx, &widget); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// Sorts wraps each error in a class, and then drops them all.
type Sorts struct{ client.Client }

var errServer, errOther = errors.New("server"), errors.New("other")

func sorted(err error) error {
	var status *apierrors.StatusError
	if errors.As(err, &status) {
		return fmt.Errorf("%w: %v", errServer, err)
	}
	if !errors.Is(err, context.Canceled) {
		return fmt.Errorf("%w: %v", errOther, err)
	}
	return err
}

func (r *Sorts) gadgets(ctx context.Context) error {
	if err := r.List(ctx, &api.GadgetList{}); err != nil {
		return sorted(err)
	}
	return nil
}

func (r *Sorts) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	if err := r.gadgets(ctx); err != nil { // want `the error of gadgets is dropped`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
}
