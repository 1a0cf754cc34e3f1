// Package requests drops the errors of API requests that are no plain read or write of an object.
package requests

import (
	"context"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

type Subresources struct {
	client.Client
	clientset kubernetes.Interface
}

func (r *Subresources) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.clientset.PolicyV1().Evictions(w.Namespace).Evict(ctx, &policyv1.Eviction{}); err != nil { // want `the API call Evict is only logged`
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	if _, err := r.clientset.CoreV1().ServiceAccounts(w.Namespace).CreateToken(ctx, w.Name, &authenticationv1.TokenRequest{}, metav1.CreateOptions{}); err != nil { // want `the API call CreateToken`
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	if _, err := r.clientset.AppsV1().StatefulSets(w.Namespace).GetScale(ctx, w.Name, metav1.GetOptions{}); err != nil { // want `the API call GetScale`
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	// An event is only a line in a log.
	if _, err := r.clientset.CoreV1().Events(w.Namespace).CreateWithEventNamespaceWithContext(ctx, &corev1.Event{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, &w)
}

func (r *Subresources) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

type Discovery struct {
	client.Client
	server *discovery.DiscoveryClient
}

func (r *Discovery) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.server.ServerGroups(); err != nil { // want `the API call ServerGroups`
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	if _, err := discovery.ServerPreferredResourcesWithContext(ctx, r.server); err != nil { // want `the API call ServerPreferredResourcesWithContext`
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, &w)
}

func (r *Discovery) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

type ByHand struct {
	client.Client
	api rest.Interface
}

func (r *ByHand) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.api.Post().Resource("snapshots").Name(w.Name).DoRaw(ctx); err != nil { // want `the hand-made API request`
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	var pod corev1.Pod
	if err := r.api.Get().Resource("pods").Name(w.Name).Do(ctx).Into(&pod); err != nil { // want `the hand-made API request`
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, &w)
}

func (r *ByHand) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

// Decodes has tested the outcome before it decodes the reply, which then fails for good or not at all.
type Decodes struct {
	client.Client
	api rest.Interface
}

func (r *Decodes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	result := r.api.Get().Resource("pods").Name(w.Name).Do(ctx)
	if err := result.Error(); err != nil {
		return ctrl.Result{}, err
	}
	var pod corev1.Pod
	if err := result.Into(&pod); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "failed")
		return ctrl.Result{}, nil
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, &w)
}

func (r *Decodes) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}
