// Package informer narrows the factory of a worker that labels its Deployment app=widgets.
package informer

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"

	"example.com/fixtures/src/unlabeledwatch/informer/worker"
)

func Matching(ctx context.Context, client kubernetes.Interface) {
	tweak := func(options *metav1.ListOptions) {
		options.LabelSelector = "app=widgets"
	}
	factory := informers.NewSharedInformerFactoryWithOptions(client, time.Hour, informers.WithTweakListOptions(tweak))
	worker.New(client, factory).Run(ctx)
}

func Other(ctx context.Context, client kubernetes.Interface) {
	tweak := func(options *metav1.ListOptions) {
		options.LabelSelector = labels.Set{"app": "gadgets"}.String() // want `the informer selects Deployments by app=gadgets`
	}
	factory := informers.NewSharedInformerFactoryWithOptions(client, time.Hour, informers.WithTweakListOptions(tweak))
	worker.New(client, factory).Run(ctx)
}
