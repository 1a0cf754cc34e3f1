// Package uncreated holds failed Creates after which the pass carries on.
package uncreated

import (
	"context"
	"errors"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (b *base) finish(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = true
	return ctrl.Result{}, b.Status().Update(ctx, widget)
}

type Account struct{ base }

func (r *Account) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &corev1.ServiceAccount{}); err != nil { // want `forgottenerror/uncreated`
		ctrl.LoggerFrom(ctx).Error(err, "making the account")
	}
	return r.finish(ctx, widget)
}

type Replicas struct{ base }

func (r *Replicas) addPod(ctx context.Context) error {
	return client.IgnoreAlreadyExists(r.Create(ctx, &corev1.Pod{}))
}

func (r *Replicas) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for range widget.Spec.Replicas {
		if err := r.addPod(ctx); err != nil { // want `forgottenerror/uncreated`
			ctrl.LoggerFrom(ctx).Error(err, "adding a pod")
			continue
		}
	}
	return ctrl.Result{}, nil
}

// LosesTimer throws away the requeue that would have made up for the failure.
type LosesTimer struct{ base }

func (r *LosesTimer) start(ctx context.Context) (ctrl.Result, error) {
	if err := r.Create(ctx, &corev1.Pod{}); err != nil { // want `forgottenerror/uncreated: .*only logged`
		ctrl.LoggerFrom(ctx).Error(err, "starting")
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

func (r *LosesTimer) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if result, err := r.start(ctx); err != nil {
		return result, err
	}
	return r.finish(ctx, widget)
}

// KeepsNothing makes no object that anything counts on.
type KeepsNothing struct{ base }

func (r *KeepsNothing) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &corev1.Event{}); err != nil { // want `forgottenerror/continues`
		ctrl.LoggerFrom(ctx).Error(err, "telling")
	}
	if err := r.Create(ctx, &authorizationv1.SubjectAccessReview{}); err != nil { // want `forgottenerror/continues`
		ctrl.LoggerFrom(ctx).Error(err, "asking")
	}
	if err := r.Create(ctx, &corev1.Pod{}, client.DryRunAll); err != nil { // want `forgottenerror/continues`
		ctrl.LoggerFrom(ctx).Error(err, "trying")
	}
	return r.finish(ctx, widget)
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&Account{b}), wire(&Replicas{b}), wire(&LosesTimer{b}), wire(&KeepsNothing{b}))
}
