// Package topology creates objects behind a policy-machinery filter.
package topology

import (
	"context"
	"sync"

	"github.com/kuadrant/policy-machinery/controller"
	"github.com/kuadrant/policy-machinery/machinery"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
)

func NewController(client *dynamic.DynamicClient) *controller.Controller {
	deployments := appsv1.SchemeGroupVersion.WithResource("deployments")
	return controller.NewController(
		controller.WithClient(client),
		controller.WithRunnable("authorizers", controller.Watch(&appsv1.Deployment{}, deployments, metav1.NamespaceAll,
			controller.FilterResourcesByLabel[*appsv1.Deployment]("app=authorizer"))),
		controller.WithReconcile((&task{client}).Reconcile),
	)
}

type task struct{ client *dynamic.DynamicClient }

func (t *task) Reconcile(ctx context.Context, _ []controller.ResourceEvent, _ *machinery.Topology, _ error, _ *sync.Map) error {
	if err := t.create(ctx, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "authorizer"}}}); err != nil {
		return err
	}
	// Nothing ties this one to the watch.
	if err := t.create(ctx, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: "console"}}); err != nil {
		return err
	}
	return t.create(ctx, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{ // want `a task creates a Deployment without the label app, but the watch selects Deployments by app=authorizer`
		Name:            "authorizer",
		OwnerReferences: []metav1.OwnerReference{{Kind: "Widget", Name: "gateway"}},
	}})
}

func (t *task) create(ctx context.Context, deployment *appsv1.Deployment) error {
	object, err := controller.Destruct(deployment)
	if err != nil {
		return err
	}
	_, err = t.client.Resource(appsv1.SchemeGroupVersion.WithResource("deployments")).Create(ctx, object, metav1.CreateOptions{})
	return err
}
