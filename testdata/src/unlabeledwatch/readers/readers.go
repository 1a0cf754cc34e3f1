// Package readers reads its own objects and those of users through caches with no selector.
package readers

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type reconciler struct {
	client.Client
	live client.Reader
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	derived := client.ObjectKey{Namespace: widget.Namespace, Name: widget.Name + "-child"}
	chosen := client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}

	// Its own Secret comes first, and must not hide the user's.
	_ = r.Get(ctx, derived, &corev1.Secret{})
	_ = r.Get(ctx, chosen, &corev1.Secret{})

	_ = r.Get(ctx, derived, &corev1.ConfigMap{})
	_ = r.live.Get(ctx, chosen, &corev1.ConfigMap{})

	_ = r.List(ctx, &corev1.PodList{}, client.InNamespace(widget.Namespace), client.MatchingLabels{"widget": widget.Spec.Ref})
	for i := widget.Spec.Replicas; i > 0; i-- {
		_ = r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: fmt.Sprintf("%s-%d", widget.Name, i)}, &corev1.Pod{})
	}
	_ = r.List(ctx, &batchv1.JobList{}, &client.ListOptions{Namespace: widget.Namespace})

	// The user picks the name of the Service, but the controller makes it.
	if err := r.Get(ctx, chosen, &corev1.Service{}); err == nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Spec.Ref}})
}

func Owns(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{}) // want `every ConfigMap .*ByObject, and label` `every Job .* read those that others make` `every Pod .*ByObject, and label` `every Secret .* read those that others make` `every Service .*ByObject, and label`
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.Secret{}).Owns(&corev1.ConfigMap{}).Owns(&corev1.Pod{}).Owns(&batchv1.Job{}).Owns(&corev1.Service{}).
		Complete(&reconciler{mgr.GetClient(), mgr.GetAPIReader()})
}

type lister struct{ client.Client }

func (r *lister) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.List(ctx, &corev1.PodList{})
}

func (r *lister) setUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func narrowed() cache.Options {
	return cache.Options{ByObject: map[client.Object]cache.ByObject{&batchv1.Job{}: {Label: labels.SelectorFromSet(labels.Set{"app": "widgets"})}}}
}

func StartsInformer(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: narrowed()}) // want `starts an informer on every Pod in the cluster; read through the API reader, since a selector would hide`
	if err != nil {
		return err
	}
	return (&lister{mgr.GetClient()}).setUp(mgr)
}

func FailsInstead(config *rest.Config) error {
	options := narrowed()
	options.ReaderFailOnMissingInformer = true
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: options})
	if err != nil {
		return err
	}
	return (&lister{mgr.GetClient()}).setUp(mgr)
}

func MayFailInstead(config *rest.Config, strict bool) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: narrowed(), NewCache: func(config *rest.Config, options cache.Options) (cache.Cache, error) {
		options.ReaderFailOnMissingInformer = strict
		return cache.New(config, options)
	}})
	if err != nil {
		return err
	}
	return (&lister{mgr.GetClient()}).setUp(mgr)
}

func ReadsElsewhere(config *rest.Config, reader client.Reader) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: narrowed(), Client: client.Options{Cache: &client.CacheOptions{Reader: reader}}})
	if err != nil {
		return err
	}
	return (&lister{mgr.GetClient()}).setUp(mgr)
}
