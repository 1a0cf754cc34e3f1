// Package carried takes the outcome of a goroutine from a channel.
package carried

import (
	"context"
	"errors"
	"log"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func (r *base) publish(ctx context.Context, widget *api.Widget) error {
	return r.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}})
}

type LogsAnswer struct{ base }

func (r *LogsAnswer) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *LogsAnswer) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	answer := make(chan error, 1)
	go func() { answer <- r.publish(ctx, widget) }() // want `forgottenerror/`
	if err := <-answer; err != nil {
		log.Print(err)
	}
	return ctrl.Result{}, nil
}

type outcome struct {
	result ctrl.Result
	err    error
}

type ForgetsField struct{ base }

func (r *ForgetsField) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ForgetsField) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	answer := make(chan outcome, 1)
	go func() {
		if err := r.publish(ctx, widget); err != nil { // want `forgottenerror/`
			log.Print(err)
			answer <- outcome{}
			return
		}
		answer <- outcome{}
	}()
	select {
	case <-ctx.Done():
		return ctrl.Result{}, ctx.Err()
	case got := <-answer:
		return got.result, got.err
	}
}

type ReturnsAnswer struct{ base }

func (r *ReturnsAnswer) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ReturnsAnswer) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	answer := make(chan error, 1)
	go func() { answer <- r.publish(ctx, widget) }()
	select {
	case <-time.After(time.Minute):
		return ctrl.Result{}, errors.New("too slow")
	case err := <-answer:
		return ctrl.Result{}, err
	}
}

// Gathers has many answers, which are not followed.
type Gathers struct{ base }

func (r *Gathers) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Gathers) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	answers := make(chan error, widget.Spec.Replicas)
	for range widget.Spec.Replicas {
		go func() { answers <- r.publish(ctx, widget) }()
	}
	for range widget.Spec.Replicas {
		if err := <-answers; err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}
