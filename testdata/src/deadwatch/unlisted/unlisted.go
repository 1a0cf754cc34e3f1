// Package unlisted shares a predicate whose switch leaves out the kind of one watch.
package unlisted

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

type Reconciler struct{}

func (*Reconciler) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

var ofWorkloads = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	switch e.ObjectNew.(type) {
	case *corev1.Pod, *appsv1.Deployment:
		return true
	}
	return false
}}

// This one knows of Secrets, and wants only their arrival.
var ofArrivals = predicate.Funcs{
	CreateFunc: func(e event.CreateEvent) bool {
		_, isSecret := e.Object.(*corev1.Secret)
		return isSecret
	},
	UpdateFunc: func(e event.UpdateEvent) bool {
		return ofWorkloads.Update(e)
	},
}

func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Pod{}, builder.WithPredicates(ofWorkloads)).
		Owns(&batchv1.Job{}, builder.WithPredicates(ofWorkloads)). // want `deadwatch/mistyped: this watch is on Jobs`
		Owns(&corev1.Secret{}, builder.WithPredicates(ofArrivals)).
		Complete(r)
}
