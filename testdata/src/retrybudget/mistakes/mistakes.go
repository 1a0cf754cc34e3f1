// Package mistakes holds errors that look like waits.
package mistakes

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

type LacksKey struct{ base }

func (r *LacksKey) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &secret); err != nil {
		return ctrl.Result{}, err
	}
	if _, ok := secret.Data["token"]; !ok {
		return ctrl.Result{}, errors.New("no token")
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

// AwaitsKey shows by its delay that it expects the key to come.
type AwaitsKey struct{ base }

func (r *AwaitsKey) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var settings corev1.ConfigMap
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &settings); err != nil {
		return ctrl.Result{}, err
	}
	if _, ok := settings.Data["endpoint"]; !ok {
		return ctrl.Result{RequeueAfter: time.Minute}, errors.New("no endpoint") // want `retrybudget/waiting: .*ConfigMap`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

func (b *base) start(ctx context.Context, widget *api.Widget) error {
	var gadget api.Gadget
	if err := b.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &gadget); err != nil {
		return err
	}
	if !gadget.Status.Ready {
		return errors.New("the gadget is not ready")
	}
	return b.Create(ctx, &corev1.Pod{})
}

type GivesUp struct{ base }

func (r *GivesUp) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == api.Failed {
		return ctrl.Result{}, nil
	}
	if err := r.start(ctx, widget); err != nil {
		widget.Status.Phase = api.Failed
		return ctrl.Result{}, errors.Join(err, r.Status().Update(ctx, widget))
	}
	return ctrl.Result{}, nil
}

type GivesUpOnLeaving struct{ base }

func (r *GivesUpOnLeaving) Reconcile(ctx context.Context, widget *api.Widget) (_ ctrl.Result, err error) {
	defer func() {
		if err != nil {
			widget.Status.Phase = api.Failed
		}
		err = errors.Join(err, r.Status().Update(ctx, widget))
	}()
	if widget.Status.Phase != api.Failed {
		err = r.start(ctx, widget)
	}
	return ctrl.Result{}, err
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&LacksKey{b}), wire(&AwaitsKey{b}), wire(&GivesUp{b}), wire(&GivesUpOnLeaving{b}))
}
