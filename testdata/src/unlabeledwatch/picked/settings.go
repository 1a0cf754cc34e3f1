package picked

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

// tokenName follows the spec of the last Widget.
var tokenName = "token"

type renamed struct{ client.Client }

func (r *renamed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	tokenName = w.Spec.Ref
	return ctrl.Result{}, nil
}

func Renamed(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `every Secret in the cluster, although renamed picks a few by name`
	if err != nil {
		return err
	}
	isToken := predicate.NewPredicateFuncs(func(object client.Object) bool { return object.GetName() == tokenName })
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(toDefault), builder.WithPredicates(isToken)).
		Complete(&renamed{mgr.GetClient()})
}

// byOldName takes the name of an updated object from its old version.
type byOldName struct{ client.Client }

func (r *byOldName) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, client.IgnoreNotFound(r.Get(ctx, req.NamespacedName, new(api.Widget)))
}

func ByOldName(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `every ConfigMap in the cluster, although byOldName picks a few by name`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(toDefault), builder.WithPredicates(predicate.Funcs{
			CreateFunc: func(e event.CreateEvent) bool { return isKnown(e.Object) },
			UpdateFunc: func(e event.UpdateEvent) bool { return isKnown(e.ObjectOld) },
		})).
		Complete(&byOldName{mgr.GetClient()})
}
