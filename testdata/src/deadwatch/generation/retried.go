package generation

import (
	"context"
	"errors"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

// retried answers every error of a step with a delay.
func retried(ctx context.Context, c client.Client, req ctrl.Request, step func(*api.Widget, *batchv1.Job) error) (ctrl.Result, error) {
	widget, job := new(api.Widget), new(batchv1.Job)
	if err := c.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := c.Get(ctx, req.NamespacedName, job); err != nil {
		return ctrl.Result{}, err
	}
	if err := step(widget, job); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, c.Status().Update(ctx, widget)
}

// RetriesBadSpec comes back only for an error that the Job has no part in.
type RetriesBadSpec struct{ client.Client }

func (r *RetriesBadSpec) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return retried(ctx, r.Client, req, func(widget *api.Widget, job *batchv1.Job) error {
		widget.Status.Ready = job.Status.Succeeded > 0
		if widget.Spec.Image == "" {
			return errors.New("no image")
		}
		return nil
	})
}

func (r *RetriesBadSpec) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&batchv1.Job{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want `deadwatch/generation: .*Jobs`
		Complete(r)
}

// RetriesParsing comes back only for the error of a library.
type RetriesParsing struct{ client.Client }

func (r *RetriesParsing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return retried(ctx, r.Client, req, func(widget *api.Widget, job *batchv1.Job) error {
		widget.Status.Ready = job.Status.Succeeded > 0
		if _, err := time.ParseDuration(widget.Spec.Ref); err != nil {
			return err
		}
		return nil
	})
}

func (r *RetriesParsing) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&batchv1.Job{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want `deadwatch/generation: .*Jobs`
		Complete(r)
}

// RetriesUnfinished polls the Job by way of an error.
type RetriesUnfinished struct{ client.Client }

func (r *RetriesUnfinished) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return retried(ctx, r.Client, req, func(widget *api.Widget, job *batchv1.Job) error {
		if widget.Status.Ready = job.Status.Succeeded > 0; job.Status.Active > 0 {
			return errors.New("still running")
		}
		return nil
	})
}

func (r *RetriesUnfinished) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&batchv1.Job{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}
