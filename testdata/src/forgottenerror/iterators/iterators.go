// Package iterators holds loops over functions, whose bodies are closures.
package iterators

import (
	"context"
	"errors"
	"iter"
	"maps"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func service(name string) *corev1.Service {
	return &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

type Returns struct{ base }

func (r *Returns) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for name := range strings.SplitSeq(widget.Spec.Ref, ",") {
		if err := r.Update(ctx, service(name)); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

type Requeues struct{ base }

func (r *Requeues) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for name := range maps.Keys(widget.Labels) {
		if err := r.Update(ctx, service(name)); err != nil {
			return ctrl.Result{RequeueAfter: time.Second}, nil
		}
	}
	return ctrl.Result{}, nil
}

type Nests struct{ base }

func (r *Nests) updateAll(ctx context.Context, widget *api.Widget) error {
	for group := range strings.SplitSeq(widget.Spec.Ref, ";") {
		for name := range strings.SplitSeq(group, ",") {
			if name == "" {
				continue
			}
			if err := r.Update(ctx, service(name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Nests) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.updateAll(ctx, widget)
}

func replicas(widget *api.Widget) iter.Seq[string] {
	return func(yield func(string) bool) {
		for range widget.Spec.Replicas {
			if !yield(widget.Name) {
				return
			}
		}
	}
}

type OwnIterator struct{ base }

func (r *OwnIterator) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for name := range replicas(widget) {
		if err := r.Update(ctx, service(name)); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// Searches leaves its loop in two ways, of which only the break goes on.
type Searches struct{ base }

func (r *Searches) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for name := range replicas(widget) {
		if name == "" {
			break
		}
		if err := r.Update(ctx, service(name)); err != nil {
			return ctrl.Result{RequeueAfter: time.Second}, nil
		}
	}
	return ctrl.Result{}, nil
}

type Stops struct{ base }

func (r *Stops) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for name := range strings.SplitSeq(widget.Spec.Ref, ",") {
		if err := r.Update(ctx, service(name)); err != nil { // want `Update of the Service`
			return ctrl.Result{}, nil
		}
	}
	return ctrl.Result{}, nil
}

type Logs struct{ base }

func (r *Logs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for name := range maps.Keys(widget.Labels) {
		if err := r.Update(ctx, service(name)); err != nil { // want `Update of the Service`
			ctrl.LoggerFrom(ctx).Error(err, "updating")
		}
	}
	return ctrl.Result{}, nil
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(
		wire(&Returns{b}), wire(&Requeues{b}), wire(&Nests{b}), wire(&OwnIterator{b}), wire(&Searches{b}), wire(&Stops{b}), wire(&Logs{b}),
	)
}
