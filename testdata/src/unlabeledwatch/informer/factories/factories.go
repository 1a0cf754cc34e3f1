// Package factories varies the factory.
package factories

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"

	"example.com/fixtures/src/unlabeledwatch/informer/worker"
)

func Plain(ctx context.Context, client kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(client, time.Hour)
	worker.New(client, factory).Run(ctx) // want `this informer caches and delivers every Deployment in the cluster`
}

func Paged(ctx context.Context, client kubernetes.Interface) {
	tweak := func(options *metav1.ListOptions) {
		options.Limit = 500
	}
	factory := informers.NewSharedInformerFactoryWithOptions(client, time.Hour, informers.WithTweakListOptions(tweak))
	worker.New(client, factory).Run(ctx) // want `every Deployment`
}

func ByLabel(ctx context.Context, client kubernetes.Interface) {
	tweak := func(options *metav1.ListOptions) {
		options.LabelSelector = "app=widgets"
	}
	factory := informers.NewSharedInformerFactoryWithOptions(client, time.Hour, informers.WithTweakListOptions(tweak))
	worker.New(client, factory).Run(ctx)
}

func ByField(ctx context.Context, client kubernetes.Interface) {
	tweak := func(options *metav1.ListOptions) {
		options.FieldSelector = "metadata.name=web"
	}
	factory := informers.NewSharedInformerFactoryWithOptions(client, time.Hour, informers.WithTweakListOptions(tweak))
	worker.New(client, factory).Run(ctx)
}

func Namespaced(ctx context.Context, client kubernetes.Interface) {
	factory := informers.NewSharedInformerFactoryWithOptions(client, time.Hour, informers.WithNamespace("widgets"))
	worker.New(client, factory).Run(ctx)
}
