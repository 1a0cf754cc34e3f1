// Package changes stops after a change, as if that brought the next pass.
package changes

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

type Launches struct{ base }

func (r *Launches) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Launches) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.cloud.Describe(ctx, widget.Name)
	if errors.Is(err, cloud.ErrGone) {
		if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, nil // want `awaitchange/changed: waits after Launch, with other work left, but no event announces`
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *base) scale(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var servers appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &servers); err != nil {
		return ctrl.Result{}, err
	}
	if *servers.Spec.Replicas != widget.Spec.Replicas {
		servers.Spec.Replicas = &widget.Spec.Replicas
		return ctrl.Result{}, r.Update(ctx, &servers) // want `awaitchange/changed: waits after the Update of the Deployment, .* nothing watches Deployments`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

type Scales struct{ base }

func (r *Scales) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Scales) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return r.scale(ctx, widget)
}

type RestartsOneByOne struct{ base }

func (r *RestartsOneByOne) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Pod{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *RestartsOneByOne) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.MatchingLabels{"widget": widget.Name}); err != nil {
		return ctrl.Result{}, err
	}
	for i := range pods.Items {
		if pods.Items[i].Labels["image"] != widget.Spec.Image {
			return ctrl.Result{}, r.Delete(ctx, &pods.Items[i])
		}
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// OnlyKeepsUp has nothing more to do for a machine that it has just made.
type OnlyKeepsUp struct{ base }

func (r *OnlyKeepsUp) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OnlyKeepsUp) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.cloud.Describe(ctx, widget.Name)
	if errors.Is(err, cloud.ErrGone) {
		_, err = r.cloud.Launch(ctx, widget.Name)
		return ctrl.Result{}, err
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas)
}

// IsDoneEitherWay reports its success on both sides.
type IsDoneEitherWay struct{ base }

func (r *IsDoneEitherWay) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *IsDoneEitherWay) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.Size != widget.Spec.Replicas {
		if err := r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas); err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.Ready = true
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
