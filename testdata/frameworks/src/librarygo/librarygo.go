// Package librarygo has controllers on OpenShift's library-go.
package librarygo

import (
	"context"
	"time"

	"github.com/openshift/library-go/pkg/controller/factory"
	"github.com/openshift/library-go/pkg/operator/events"
	"github.com/openshift/library-go/pkg/operator/resource/resourceapply"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	coreinformers "k8s.io/client-go/informers/core/v1"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type operator struct {
	secrets corelisters.SecretLister
	configs coreclient.ConfigMapsGetter
}

// wired: operator operator.sync -: watches ConfigMap
func New(configs coreinformers.ConfigMapInformer, secrets coreinformers.SecretInformer, getter coreclient.ConfigMapsGetter, recorder events.Recorder) factory.Controller {
	o := &operator{secrets.Lister(), getter}
	var informers []factory.Informer
	informers = append(informers, configs.Informer())
	return factory.New().WithSync(o.sync).WithInformers(informers...).WithBareInformers(secrets.Informer()).ToController("operator", recorder)
}

func (o *operator) sync(ctx context.Context, syncCtx factory.SyncContext) error {
	if _, err := o.secrets.Secrets("operator").Get("token"); apierrors.IsNotFound(err) {
		return nil // want `while the Secret is missing, but nothing watches Secrets.*AddAfter`
	}
	if _, _, err := resourceapply.ApplyConfigMap(ctx, o.configs, syncCtx.Recorder(), &corev1.ConfigMap{}); err != nil { // want `ApplyConfigMap.*logged`
		syncCtx.Recorder().Warningf("Failed", "applying the config: %v", err)
		return nil
	}
	return nil
}

type periodic operator

// wired: periodic periodic.sync -:
func NewPeriodic(secrets coreinformers.SecretInformer, getter coreclient.ConfigMapsGetter, recorder events.Recorder) factory.Controller {
	p := &periodic{secrets.Lister(), getter}
	return factory.New().WithSync(p.sync).ResyncEvery(time.Minute).ToController("periodic", recorder)
}

func (p *periodic) sync(ctx context.Context, syncCtx factory.SyncContext) error {
	if _, err := p.secrets.Secrets("operator").Get("token"); apierrors.IsNotFound(err) {
		return nil
	}
	_, _, err := resourceapply.ApplyConfigMap(ctx, p.configs, syncCtx.Recorder(), &corev1.ConfigMap{})
	return err
}

// NewKeyed has a key for each ConfigMap, which its resync does not add.
//
// wired: keyed keyed.sync -: watches ConfigMap
func NewKeyed(configs coreinformers.ConfigMapInformer, getter coreclient.ConfigMapsGetter, recorder events.Recorder) factory.Controller {
	k := &keyed{configs: getter}
	return factory.New().WithSync(k.sync).ResyncEvery(time.Minute).
		WithInformersQueueKeysFunc(keysOf, configs.Informer()).ToController("keyed", recorder)
}

type keyed operator

func keysOf(object runtime.Object) []string { return []string{object.(*corev1.ConfigMap).Name} }

func (k *keyed) sync(ctx context.Context, syncCtx factory.SyncContext) error {
	_, _, err := resourceapply.ApplyConfigMap(ctx, k.configs, syncCtx.Recorder(), &corev1.ConfigMap{})
	return err
}
