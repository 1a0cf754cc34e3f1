// Package unready reports as errors the states that it waits for.
package unready

import (
	"context"
	"errors"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
}

type Notes struct{ base }

func (r *Notes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Notes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var database api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &database); err != nil {
		return ctrl.Result{}, err
	}
	if !database.Status.Ready {
		widget.Status.Message = "waiting"
		if err := r.Status().Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, errors.New("not ready") // want `retrybudget/waiting`
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

// LacksAddress finds a value missing, which is more often a fault than a wait.
type LacksAddress struct{ base }

func (r *LacksAddress) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *LacksAddress) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var front corev1.Service
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &front); err != nil {
		return ctrl.Result{}, err
	}
	if len(front.Status.LoadBalancer.Ingress) == 0 {
		return ctrl.Result{}, errors.New("no address")
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

// Rejects fails for a second reason, which is a mistake.
type Rejects struct{ base }

func (r *Rejects) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Rejects) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var database api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &database); err != nil {
		return ctrl.Result{}, err
	}
	if !database.Status.Ready {
		if widget.Spec.Image == "" {
			return ctrl.Result{}, errors.New("no image to start it from")
		}
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}
