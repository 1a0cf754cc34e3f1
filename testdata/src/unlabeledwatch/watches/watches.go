// Package watches varies the watches of a manager with no selector.
package watches

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"example.com/fixtures/src/api"
)

type reconciler struct{ client.Client }

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	owners := []metav1.OwnerReference{{Kind: "Widget", Name: widget.Name, UID: widget.UID}}
	if err := r.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{OwnerReferences: owners}}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

func byLabel(_ context.Context, object client.Object) []ctrl.Request {
	return []ctrl.Request{{NamespacedName: client.ObjectKey{Name: object.GetLabels()["widget"]}}}
}

func referrers(reader client.Reader) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, object client.Object) (requests []ctrl.Request) {
		widgets := &api.WidgetList{}
		_ = reader.List(ctx, widgets, client.MatchingFields{"spec.ref": object.GetName()})
		for _, widget := range widgets.Items {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&widget)})
		}
		return requests
	})
}

func CreatedWithOwner(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `caches every Secret`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(byLabel)).
		Complete(&reconciler{mgr.GetClient()})
}

func Predicate(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `caches every Job`
	if err != nil {
		return err
	}
	mine, _ := predicate.LabelSelectorPredicate(metav1.LabelSelector{MatchLabels: map[string]string{"app": "widgets"}})
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&batchv1.Job{}, builder.WithPredicates(mine)).
		Complete(&reconciler{mgr.GetClient()})
}

func TwoOwners(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `caches every Job`
	if err != nil {
		return err
	}
	_ = ctrl.NewControllerManagedBy(mgr).For(&api.Gadget{}).Owns(&batchv1.Job{}).Complete(&reconciler{mgr.GetClient()})
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&batchv1.Job{}).
		Complete(&reconciler{mgr.GetClient()})
}

func CreatedWithoutOwner(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(byLabel)).
		Complete(&reconciler{mgr.GetClient()})
}

func MetadataOnly(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Secret{}, builder.OnlyMetadata).
		Complete(&reconciler{mgr.GetClient()})
}

func AlsoSuppliedByUsers(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Secret{}).
		Watches(&corev1.Secret{}, referrers(mgr.GetClient())).
		Complete(&reconciler{mgr.GetClient()})
}

func ReconciledByAnother(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	_ = ctrl.NewControllerManagedBy(mgr).For(&batchv1.Job{}).Complete(&reconciler{mgr.GetClient()})
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&batchv1.Job{}).
		Complete(&reconciler{mgr.GetClient()})
}

func OtherCache(config *rest.Config, other cache.Cache) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		WatchesRawSource(source.Kind[client.Object](other, &corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(byLabel))).
		Complete(&reconciler{mgr.GetClient()})
}
