// Package unmarked retries only the errors that carry a mark, and forgets to mark one.
package unmarked

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

var errTryAgain = errors.New("try again")

type ReturnsMarked struct{ client.Client }

func (r *ReturnsMarked) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ReturnsMarked) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	if err := expose(ctx, r.Client); err != nil { // want `forgottenerror/stops: the error of expose is only logged`
		if errors.Is(err, errTryAgain) {
			return ctrl.Result{}, err
		}
		ctrl.LoggerFrom(ctx).Error(err, "exposing the widget")
	}
	return ctrl.Result{}, nil
}

func expose(ctx context.Context, c client.Client) error {
	if err := c.Create(ctx, &corev1.ConfigMap{}); err != nil {
		return fmt.Errorf("%w: %w", errTryAgain, err)
	}
	return c.Create(ctx, &corev1.Service{})
}

type DropsUnmarked struct{ client.Client }

func (r *DropsUnmarked) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *DropsUnmarked) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.label(ctx, widget) // want `forgottenerror/ownwrite: the error of label is dropped`
	if !errors.Is(err, errTryAgain) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

func (r *DropsUnmarked) label(ctx context.Context, widget *api.Widget) error {
	if err := r.Create(ctx, &corev1.Secret{}); err != nil {
		return errors.Join(errTryAgain, err)
	}
	widget.Labels = map[string]string{"secret": "made"}
	return r.Update(ctx, widget)
}
