package picked

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

// isWanted serves all the watches, and picks only among pods.
func isWanted(object client.Object) bool {
	switch object := object.(type) {
	case *corev1.Pod:
		return object.Labels["app"] == "agent"
	default:
		return true
	}
}

type agents struct{}

func (*agents) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}

func Agents(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `unlabeledwatch/picked: the manager caches every Pod in the cluster, although agents picks a few by label`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(toDefault)).
		Watches(&corev1.Service{}, handler.EnqueueRequestsFromMapFunc(toDefault)).
		WithEventFilter(predicate.NewPredicateFuncs(isWanted)).
		Named("agents").Complete(&agents{})
}

func has(key string) predicate.Predicate {
	return predicate.NewPredicateFuncs(func(object client.Object) bool {
		_, isSet := object.GetLabels()[key]
		return isSet
	})
}

// Profiles takes a label of its own domain for a choice, and not one that most objects have.
func Profiles(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `every ConfigMap in the cluster, although profiles picks a few by label`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(toDefault), builder.WithPredicates(has("example.com/profile"))).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(toDefault), builder.WithPredicates(has("app.kubernetes.io/name"))).
		Named("profiles").Complete(&profiles{})
}

type profiles struct{}

func (*profiles) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}
