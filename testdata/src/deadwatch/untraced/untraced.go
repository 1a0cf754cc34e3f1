// Package untraced holds passes that look at a child's status after the child has gone through a channel.
package untraced

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type probe struct{ workload *appsv1.Deployment }

func probeAll(ctx context.Context, c client.Client, widget *api.Widget) (chan probe, error) {
	var list appsv1.DeploymentList
	if err := c.List(ctx, &list, client.MatchingLabels{"widget": widget.Name}); err != nil {
		return nil, err
	}
	probes := make(chan probe, len(list.Items))
	for i := range list.Items {
		probes <- probe{&list.Items[i]}
	}
	close(probes)
	return probes, nil
}

// Counts reports whether its workloads are up.
type Counts struct{ client.Client }

func (r *Counts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&appsv1.Deployment{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want `deadwatch/generation: the generation test drops changes to the status of Deployments`
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Counts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	probes, err := probeAll(ctx, r.Client, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	for found := range probes {
		widget.Status.Ready = found.workload.Status.ReadyReplicas > 0
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Names needs nothing of their status.
type Names struct{ client.Client }

func (r *Names) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&appsv1.Deployment{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Names) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	probes, err := probeAll(ctx, r.Client, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	for found := range probes {
		widget.Status.Message = found.workload.Name
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
