// Package spelled holds unstructured objects whose kind the code spells out.
package spelled

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

var monitorKind = schema.GroupVersionKind{Group: "monitoring.example.com", Version: "v1", Kind: "Monitor"}

func newMonitor() *unstructured.Unstructured {
	monitor := &unstructured.Unstructured{}
	monitor.SetGroupVersionKind(monitorKind)
	return monitor
}

func ensureMonitor(ctx context.Context, c client.Client, widget *api.Widget) error {
	if err := c.Get(ctx, client.ObjectKeyFromObject(widget), newMonitor()); !apierrors.IsNotFound(err) {
		return err
	}
	monitor := newMonitor()
	monitor.SetName(widget.Name)
	if err := ctrl.SetControllerReference(widget, monitor, c.Scheme()); err != nil {
		return err
	}
	return c.Create(ctx, monitor) // want `unwatchedchild/request: .*Monitors`
}

type Makes struct{ client.Client }

func (r *Makes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Makes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, ensureMonitor(ctx, r.Client, widget)
}

func listRoutes(ctx context.Context, c client.Client) (int32, error) {
	var routes unstructured.UnstructuredList
	routes.SetGroupVersionKind(schema.GroupVersionKind{Group: "edge.example.com", Version: "v1", Kind: "RouteList"})
	err := c.List(ctx, &routes) // want `unwatchedchild/input: .*reads Routes`
	return int32(len(routes.Items)), err
}

type Lists struct{ client.Client }

func (r *Lists) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&appsv1.Deployment{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Lists) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	count, err := listRoutes(ctx, r.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, &appsv1.Deployment{Spec: appsv1.DeploymentSpec{Replicas: &count}})
}

type Watches struct{ client.Client }

func (r *Watches) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(newMonitor(), &handler.EnqueueRequestForObject{}).Owns(&appsv1.Deployment{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Watches) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	monitor := newMonitor()
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), monitor); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Labels: monitor.GetLabels()}})
}
