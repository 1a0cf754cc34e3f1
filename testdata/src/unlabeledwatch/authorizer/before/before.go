// Package before watches every Deployment for the sake of the one that it creates.
package before

import (
	"context"
	"sync"

	"github.com/kuadrant/policy-machinery/controller"
	"github.com/kuadrant/policy-machinery/machinery"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
)

func NewController(client *dynamic.DynamicClient) *controller.Controller {
	deployments := appsv1.SchemeGroupVersion.WithResource("deployments")
	return controller.NewController(
		controller.WithClient(client),
		controller.WithRunnable("authorizers", controller.Watch(&appsv1.Deployment{}, deployments, metav1.NamespaceAll)), // want `watches every Deployment in the cluster, although the controller owns only those that it creates`
		controller.WithRunnable("services", controller.Watch(&corev1.Service{}, controller.ServicesResource, metav1.NamespaceAll)),
		controller.WithReconcile((&task{client}).Reconcile),
	)
}

type task struct{ client *dynamic.DynamicClient }

func (t *task) Reconcile(ctx context.Context, _ []controller.ResourceEvent, _ *machinery.Topology, _ error, _ *sync.Map) error {
	return t.create(ctx, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{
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
