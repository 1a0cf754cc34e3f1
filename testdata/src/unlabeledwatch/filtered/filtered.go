// Package filtered filters policy-machinery watches, most of which still use the manager's cache.
package filtered

import (
	"context"
	"sync"

	"github.com/kuadrant/policy-machinery/controller"
	"github.com/kuadrant/policy-machinery/machinery"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func task(context.Context, []controller.ResourceEvent, *machinery.Topology, error, *sync.Map) error {
	return nil
}

func Run(config *rest.Config) (*controller.Controller, error) {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ // want `unlabeledwatch/filtered: the manager caches every Secret` `unlabeledwatch/filtered: the manager caches every Pod`
		ByObject: map[client.Object]cache.ByObject{&corev1.Service{}: {Label: labels.SelectorFromSet(labels.Set{"app": "widget"})}},
	}})
	if err != nil {
		return nil, err
	}
	return newController(mgr), nil
}

func newController(mgr ctrl.Manager) *controller.Controller {
	resource := corev1.SchemeGroupVersion.WithResource
	return controller.NewController(controller.ManagedBy(mgr), controller.WithReconcile(task),
		controller.WithRunnable("secrets", controller.Watch(&corev1.Secret{}, resource("secrets"), "",
			controller.FilterResourcesByLabel[*corev1.Secret]("app=widget"))),
		controller.WithRunnable("pods", controller.StateReconciler(&corev1.Pod{}, resource("pods"), "",
			controller.FilterResourcesByField[*corev1.Pod]("spec.nodeName=here"))),
		controller.WithRunnable("services", controller.Watch(&corev1.Service{}, resource("services"), "",
			controller.FilterResourcesByLabel[*corev1.Service]("app=widget"))),
		controller.WithRunnable("configs", controller.Watch(&corev1.ConfigMap{}, resource("configmaps"), "",
			controller.FilterResourcesByLabel[*corev1.ConfigMap]("app=widget"), controller.Builder(controller.IncrementalInformer[*corev1.ConfigMap]))),
	)
}
