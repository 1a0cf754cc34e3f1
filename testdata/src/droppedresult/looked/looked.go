// Package looked tests, merges or overwrites a Result, and loses the request in it.
package looked

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

type step func(context.Context, *api.Widget) (ctrl.Result, error)

func (b base) await(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var database api.Gadget
	if err := b.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &database); err != nil {
		return ctrl.Result{}, err
	}
	if !database.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

func (b base) start(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, client.IgnoreAlreadyExists(b.Create(ctx, &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}))
}

type Stops struct{ base }

func (r *Stops) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Stops) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	result, err := r.await(ctx, widget) // want `await .* none is returned after its result is looked at`
	if err != nil || !result.IsZero() {
		return ctrl.Result{}, err
	}
	return r.start(ctx, widget)
}

type Logs struct{ base }

func (r *Logs) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Logs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	result, err := r.await(ctx, widget) // want `await .* none is returned after its result is looked at`
	if err != nil {
		return ctrl.Result{}, err
	}
	if result.RequeueAfter > 0 {
		ctrl.LoggerFrom(ctx).Info("the database is not ready")
	}
	return ctrl.Result{}, nil
}

// OwnDelay answers the request with one of its own.
type OwnDelay struct{ base }

func (r *OwnDelay) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OwnDelay) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	result, err := r.await(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !result.IsZero() {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return r.start(ctx, widget)
}

func smaller(a, b ctrl.Result) ctrl.Result {
	if a.RequeueAfter < b.RequeueAfter {
		return a
	}
	return b
}

// Smaller takes no delay for the shortest.
type Smaller struct{ base }

func (r *Smaller) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Smaller) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	awaited, err := r.await(ctx, widget) // want `await .* none is returned after its result is looked at`
	if err != nil {
		return ctrl.Result{}, err
	}
	started, err := r.start(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	return smaller(awaited, started), nil
}

// Minimum starts from zero, which no delay is below.
type Minimum struct{ base }

func (r *Minimum) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Minimum) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var merged ctrl.Result
	for _, run := range []step{r.await, r.start} {
		result, err := run(ctx, widget) // want `none is returned after its result is looked at`
		if err != nil {
			return ctrl.Result{}, err
		}
		merged.RequeueAfter = min(merged.RequeueAfter, result.RequeueAfter)
	}
	return merged, nil
}

func sooner(a, b ctrl.Result) ctrl.Result {
	if b.IsZero() || !a.IsZero() && a.RequeueAfter < b.RequeueAfter {
		return a
	}
	return b
}

type Sooner struct{ base }

func (r *Sooner) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Sooner) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	awaited, err := r.await(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	started, err := r.start(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	return sooner(awaited, started), nil
}

type NextStep struct{ base }

func (r *NextStep) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *NextStep) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var result ctrl.Result
	var err error
	for _, run := range []step{r.await, r.start} {
		if result, err = run(ctx, widget); err != nil { // want `its result is overwritten unread`
			return ctrl.Result{}, err
		}
	}
	return result, nil
}

type OptionalStep struct{ base }

func (r *OptionalStep) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OptionalStep) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	result, err := r.await(ctx, widget) // want `await .* its result is overwritten unread`
	if err != nil {
		return ctrl.Result{}, err
	}
	if widget.Spec.Image != "" {
		if result, err = r.start(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	return result, nil
}

// LastAsks overwrites only a Result that is empty.
type LastAsks struct{ base }

func (r *LastAsks) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *LastAsks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var result ctrl.Result
	var err error
	for _, run := range []step{r.start, r.await} {
		if result, err = run(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	return result, nil
}
