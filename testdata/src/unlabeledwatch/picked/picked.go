// Package picked watches whole kinds for the sake of a few names or labels.
package picked

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

const ownerLabel = "example.com/widget"

func toDefault(context.Context, client.Object) []ctrl.Request {
	return []ctrl.Request{{NamespacedName: client.ObjectKey{Name: "default"}}}
}

func isKnown(object client.Object) bool {
	switch object.GetName() {
	case "settings", "overrides":
		return true
	}
	return slices.Contains([]string{"defaults"}, object.GetName())
}

func byLabel(_ context.Context, object client.Object) []ctrl.Request {
	name, ok := object.GetLabels()[ownerLabel]
	if !ok {
		return nil
	}
	return []ctrl.Request{{NamespacedName: client.ObjectKey{Name: name}}}
}

type names struct{ client.Client }

func (r *names) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, nil
}

func Names(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `unlabeledwatch/picked: the manager caches every ConfigMap in the cluster, although names picks a few by name`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(toDefault), builder.WithPredicates(predicate.NewPredicateFuncs(isKnown))).
		Named("names").Complete(&names{mgr.GetClient()})
}

// flagged is given the name when it starts.
type flagged struct{ client.Client }

func (r *flagged) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, nil
}

func Flagged(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `every Secret in the cluster, although flagged picks a few by name`
	if err != nil {
		return err
	}
	toOne := func(ctx context.Context, object client.Object) []ctrl.Request {
		if object.GetName() != config.Username {
			return nil
		}
		return toDefault(ctx, object)
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(toOne)).Complete(&flagged{mgr.GetClient()})
}

type labeller struct{ client.Client }

func (r *labeller) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{ownerLabel: w.Name}}})
}

func Labeller(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `every Service in the cluster, although labeller picks a few by label`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.Service{}, handler.EnqueueRequestsFromMapFunc(byLabel)).Complete(&labeller{mgr.GetClient()})
}

func byApp(_ context.Context, object client.Object) []ctrl.Request {
	name, ok := object.GetLabels()["app"]
	if !ok {
		return nil
	}
	return []ctrl.Request{{NamespacedName: client.ObjectKey{Name: name}}}
}

// follower looks for a label that it does not set, and that every Service may have.
type follower struct{ client.Client }

func (r *follower) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, nil
}

func Follower(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.Service{}, handler.EnqueueRequestsFromMapFunc(byApp)).Complete(&follower{mgr.GetClient()})
}

type allBut struct{ client.Client }

func (r *allBut) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, nil
}

func AllBut(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	others := predicate.NewPredicateFuncs(func(object client.Object) bool { return !isKnown(object) })
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(toDefault), builder.WithPredicates(others)).Complete(&allBut{mgr.GetClient()})
}

// second has another watch, which needs them all.
type second struct{ client.Client }

func (r *second) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, nil
}

func Second(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(toDefault), builder.WithPredicates(predicate.NewPredicateFuncs(isKnown))).
		Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(toDefault)).
		Named("second").Complete(&second{mgr.GetClient()})
}
