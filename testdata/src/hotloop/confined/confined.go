// Package confined stamps its objects behind predicates that pick some of them.
package confined

import (
	"context"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type Home struct {
	client.Client
	namespace string
}

func (r *Home) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.NewPredicateFuncs(r.isAtHome))).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Home) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Time = metav1.Now() // want `current time`
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Home) isAtHome(object client.Object) bool { return object.GetNamespace() == r.namespace }

func isOfUsers(update event.UpdateEvent) bool {
	if strings.HasPrefix(update.ObjectNew.GetNamespace(), "kube-") {
		return false
	}
	return true
}

type NotSystem struct{ client.Client }

func (r *NotSystem) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.Funcs{UpdateFunc: isOfUsers}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *NotSystem) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Time = metav1.Now() // want `current time`
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func isAsked(object client.Object) bool {
	return object.GetNamespace() == "home" && object.GetAnnotations()["refresh"] != ""
}

type Asked struct{ client.Client }

func (r *Asked) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WithEventFilter(predicate.NewPredicateFuncs(isAsked)).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Asked) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Time = metav1.Now()
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
