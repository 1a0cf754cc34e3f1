// Package searches waits when a loop over a status, or over a reply, finds no match.
package searches

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Registry interface {
	ListImages(ctx context.Context, repository string) ([]string, error)
}

type base struct {
	client.Client
	registry Registry
}

func ref(widget *api.Widget) client.ObjectKey {
	return client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}
}

type Conditions struct{ base }

func (r *Conditions) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Conditions) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var database api.Gadget
	if err := r.Get(ctx, ref(widget), &database); err != nil {
		return ctrl.Result{}, err
	}
	for _, condition := range database.Status.Conditions {
		if condition.Type == "Ready" {
			return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
		}
	}
	return ctrl.Result{}, nil // want `awaitchange/object: .*Gadget`
}

func hasCondition(job *batchv1.Job, wanted batchv1.JobConditionType) bool {
	for i := range job.Status.Conditions {
		if job.Status.Conditions[i].Type == wanted {
			return true
		}
	}
	return false
}

type InHelper struct{ base }

func (r *InHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *InHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var migration batchv1.Job
	if err := r.Get(ctx, ref(widget), &migration); err != nil {
		return ctrl.Result{}, err
	}
	if !hasCondition(&migration, batchv1.JobComplete) {
		return ctrl.Result{}, nil // want `awaitchange/object: .*Job`
	}
	return ctrl.Result{}, r.Create(ctx, &appsv1.Deployment{})
}

type Reply struct{ base }

func (r *Reply) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Reply) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	images, err := r.registry.ListImages(ctx, widget.Spec.Ref)
	if err != nil {
		return ctrl.Result{}, err
	}
	for _, image := range images {
		if image == widget.Spec.Image {
			return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
		}
	}
	return ctrl.Result{}, nil // want `awaitchange/empty: .*ListImages`
}

type Polls struct{ base }

func (r *Polls) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Polls) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	images, err := r.registry.ListImages(ctx, widget.Spec.Ref)
	if err != nil {
		return ctrl.Result{}, err
	}
	for _, image := range images {
		if image == widget.Spec.Image {
			return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
		}
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// ForTrouble finds no match when all is well.
type ForTrouble struct{ base }

func (r *ForTrouble) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ForTrouble) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var database api.Gadget
	if err := r.Get(ctx, ref(widget), &database); err != nil {
		return ctrl.Result{}, err
	}
	for _, condition := range database.Status.Conditions {
		if condition.Type == "Degraded" {
			return ctrl.Result{RequeueAfter: time.Minute}, r.Create(ctx, &batchv1.Job{})
		}
	}
	widget.Status.Phase = api.Running
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
