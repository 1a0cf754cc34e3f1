// Package primary holds controllers whose watches are all on other kinds than the reconciled one.
package primary

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"example.com/fixtures/src/api"
)

func toWidget(_ context.Context, object client.Object) []reconcile.Request {
	return []reconcile.Request{{NamespacedName: client.ObjectKey{Namespace: object.GetNamespace(), Name: object.GetLabels()["widget"]}}}
}

type Deploys struct{ client.Client }

func (r *Deploys) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Named("deploys").Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(toWidget)).Complete(r) // want `deadwatch/primary: .*reconciles Widgets but watches only other kinds`
}

func (r *Deploys) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Update(ctx, &appsv1.Deployment{Spec: appsv1.DeploymentSpec{Replicas: &widget.Spec.Replicas}}); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

type Protects struct{ client.Client }

func (r *Protects) Setup(mgr ctrl.Manager) error {
	c, err := controller.New("protects", mgr, controller.Options{Reconciler: r}) // want `deadwatch/primary`
	if err != nil {
		return err
	}
	return c.Watch(source.Kind(mgr.GetCache(), client.Object(&corev1.Pod{}), handler.EnqueueRequestForOwner(mgr.GetScheme(), mgr.GetRESTMapper(), &api.Gadget{})))
}

func (r *Protects) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, req.NamespacedName, &gadget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(&gadget, api.Finalizer) {
		return ctrl.Result{}, r.Update(ctx, &gadget)
	}
	gadget.Status.Phase = api.Running
	return ctrl.Result{}, r.Status().Update(ctx, &gadget)
}

// Counts only sums up its Pods, and leaves the rest to another controller.
type Counts struct{ client.Client }

func (r *Counts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Named("counts").Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(toWidget)).Complete(r)
}

func (r *Counts) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.MatchingLabels{"widget": widget.Name}); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = len(pods.Items) > 0
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}
