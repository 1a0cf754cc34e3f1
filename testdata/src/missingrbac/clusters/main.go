// Only the binary's own cluster, as its own user sees it, has the role.
package main

import (
	"context"
	"errors"
	"log"
	"os"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// +kubebuilder:rbac:groups="",resources=*,verbs=get;list;watch

type reconciler struct {
	local, remote, tenant, direct client.Client
	byName                        map[string]client.Client
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	config, _ := clientcmd.RESTConfigFromKubeConfig([]byte(os.Getenv("MEMBER")))
	member, _ := cluster.New(config)
	asTenant := rest.CopyConfig(mgr.GetConfig())
	asTenant.Impersonate.UserName = "tenant"
	r := &reconciler{local: client.WithFieldOwner(mgr.GetClient(), "fixture"), remote: member.GetClient()}
	r.tenant, _ = client.New(asTenant, client.Options{})
	r.direct, _ = client.New(rest.CopyConfig(mgr.GetConfig()), client.Options{})
	r.byName = map[string]client.Client{"": r.local, "member": r.remote}
	log.Fatal(ctrl.NewControllerManagedBy(mgr).
		For(&corev1.Pod{}).
		WatchesRawSource(source.Kind(member.GetCache(), &appsv1.Deployment{}, &handler.TypedEnqueueRequestForObject[*appsv1.Deployment]{})).
		Complete(r))
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, errors.Join(
		create(ctx, r.local, &corev1.ConfigMap{}), // want `needs create on configmaps,`
		create(ctx, r.remote, &corev1.Secret{}),
		create(ctx, r.tenant, &corev1.Service{}),
		create(ctx, r.direct, &corev1.Namespace{}), // want `needs create on namespaces,`
		create(ctx, r.byName[req.Namespace], &corev1.Node{}),
	)
}

func create(ctx context.Context, c client.Client, object client.Object) error {
	return c.Create(ctx, object)
}
