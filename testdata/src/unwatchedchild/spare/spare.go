// Package spare has children that are watched, though not where one would look first.
package spare

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func (b *base) get(ctx context.Context, req ctrl.Request) (*api.Widget, error) {
	widget := new(api.Widget)
	return widget, b.Get(ctx, req.NamespacedName, widget)
}

func everyChange(mgr ctrl.Manager) *builder.Builder {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{})
}

// Scaffolded is wired by Add; nothing calls the method that its generator left.
type Scaffolded struct{ base }

func (r *Scaffolded) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *Scaffolded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	deployment := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}
	_, err = controllerutil.CreateOrUpdate(ctx, r.Client, deployment, func() error {
		return ctrl.SetControllerReference(widget, deployment, r.Scheme())
	})
	return ctrl.Result{}, err
}

func Add(mgr ctrl.Manager) error {
	return everyChange(mgr).Owns(&appsv1.Deployment{}).Complete(&Scaffolded{base{Client: mgr.GetClient()}})
}

// ThroughPods hears of its Deployment from the Pods.
type ThroughPods struct {
	base
	byLabel handler.MapFunc
}

func (r *ThroughPods) SetupWithManager(mgr ctrl.Manager) error {
	return everyChange(mgr).Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(r.byLabel)).Complete(r)
}

func (r *ThroughPods) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	deployment := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}
	_, err = controllerutil.CreateOrUpdate(ctx, r.Client, deployment, func() error {
		return ctrl.SetControllerReference(widget, deployment, r.Scheme())
	})
	return ctrl.Result{}, err
}
