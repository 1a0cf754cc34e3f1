// Package answered has failures that look dropped, and that the pass answers further on.
package answered

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	live  client.Reader
	cloud *cloud.Client
}

func specChanges(mgr ctrl.Manager) *builder.Builder {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{}))
}

// Tallies notes each failure in a condition, and reads the conditions at the end.
type Tallies struct{ base }

func (r *Tallies) SetupWithManager(mgr ctrl.Manager) error { return specChanges(mgr).Complete(r) }

func (r *Tallies) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	launched := metav1.Condition{Type: "Launched", Status: metav1.ConditionTrue}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		launched.Status = metav1.ConditionFalse
	}
	widget.Status.Conditions = append(widget.Status.Conditions, launched)
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	for _, condition := range widget.Status.Conditions {
		if condition.Status == metav1.ConditionFalse {
			return ctrl.Result{}, errors.New("not all is launched")
		}
	}
	return ctrl.Result{}, nil
}

type outcome struct{ errs []error }

func (o *outcome) with(err error) *outcome {
	o.errs = append(o.errs, err)
	return o
}

func (o *outcome) failed() bool {
	return slices.ContainsFunc(o.errs, func(err error) bool { return err != nil })
}

// Collects gathers its errors in a record.
type Collects struct{ base }

func (r *Collects) SetupWithManager(mgr ctrl.Manager) error { return specChanges(mgr).Complete(r) }

func (r *Collects) launch(ctx context.Context, name string) *outcome {
	_, err := r.cloud.Launch(ctx, name)
	return new(outcome).with(err)
}

func (r *Collects) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if launched := r.launch(ctx, req.Name); launched.failed() {
		return ctrl.Result{}, errors.Join(launched.errs...)
	}
	return ctrl.Result{}, nil
}

func (b *base) watchedDomains(ctx context.Context) map[string]string {
	settings := new(corev1.ConfigMap)
	if err := b.live.Get(ctx, client.ObjectKey{Name: "domains"}, settings); err != nil {
		return nil
	}
	return settings.Data
}

// FallsBack puts a default in a child that it watches, and so comes back to mend it.
type FallsBack struct{ base }

func (r *FallsBack) SetupWithManager(mgr ctrl.Manager) error {
	return specChanges(mgr).Owns(&corev1.Service{}).Complete(r)
}

func (r *FallsBack) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	service := new(corev1.Service)
	if err := r.Get(ctx, req.NamespacedName, service); err != nil {
		return ctrl.Result{}, err
	}
	service.Annotations = r.watchedDomains(ctx)
	return ctrl.Result{}, r.Update(ctx, service)
}

func (b *base) domains(ctx context.Context) map[string]string {
	settings := new(corev1.ConfigMap)
	if err := b.live.Get(ctx, client.ObjectKey{Name: "domains"}, settings); err != nil { // want `forgottenerror/fallback`
		return nil
	}
	return settings.Data
}

// FallsBackUnwatched does not hear of that child again.
type FallsBackUnwatched struct{ base }

func (r *FallsBackUnwatched) SetupWithManager(mgr ctrl.Manager) error {
	return specChanges(mgr).Complete(r)
}

func (r *FallsBackUnwatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	service := new(corev1.Service)
	if err := r.Get(ctx, req.NamespacedName, service); err != nil {
		return ctrl.Result{}, err
	}
	service.Annotations = r.domains(ctx)
	return ctrl.Result{}, r.Update(ctx, service)
}
