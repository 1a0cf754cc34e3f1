// A cached read needs list and watch, and a live one its own verb.
package main

import (
	"context"
	"errors"
	"log"
	"os"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// +kubebuilder:rbac:groups="",resources=configmaps;services;endpoints;nodes;limitranges,verbs=get
// +kubebuilder:rbac:groups="",resources=secrets;serviceaccounts;pods;resourcequotas,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=namespaces;persistentvolumes,verbs=get;list
// +kubebuilder:rbac:groups=apps,resources=deployments;statefulsets;daemonsets;replicasets,verbs=update

type reconciler struct {
	client.Client
	live      client.Reader
	clientset kubernetes.Interface
}

func main() {
	uncached := []client.Object{&corev1.Secret{}, &corev1.Service{}}
	if len(os.Args) > 1 {
		uncached = append(uncached, &corev1.LimitRange{}, &corev1.ResourceQuota{})
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Client: client.Options{Cache: &client.CacheOptions{DisableFor: uncached}}})
	if err != nil {
		log.Fatal(err)
	}
	r := &reconciler{Client: mgr.GetClient(), live: mgr.GetAPIReader(), clientset: kubernetes.NewForConfigOrDie(mgr.GetConfig())}
	informers.NewSharedInformerFactory(r.clientset, 0).Apps().V1().ReplicaSets().Informer() // want `needs list and watch on replicasets.apps,`
	log.Fatal(errors.Join(
		mgr.GetFieldIndexer().IndexField(context.Background(), &corev1.Node{}, "zone", func(client.Object) []string { return nil }), // want `needs list and watch on nodes,`
		ctrl.NewControllerManagedBy(mgr).
			For(&corev1.Pod{}).
			Owns(&appsv1.Deployment{}).                                                                                                         // want `needs list and watch on deployments.apps, .* the cache of Deployments never syncs`
			Watches(&corev1.Namespace{}, &handler.EnqueueRequestForObject{}).                                                                   // want `needs watch on namespaces, .* misses changes`
			WatchesRawSource(source.Kind(mgr.GetCache(), &appsv1.StatefulSet{}, &handler.TypedEnqueueRequestForObject[*appsv1.StatefulSet]{})). // want `needs list and watch on statefulsets.apps,`
			Complete(r),
	))
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	_, getErr := r.clientset.AppsV1().DaemonSets(req.Namespace).Get(ctx, req.Name, metav1.GetOptions{})                          // want `needs get on daemonsets.apps,`
	_, patchErr := r.clientset.CoreV1().Nodes().Patch(ctx, req.Name, types.MergePatchType, nil, metav1.PatchOptions{}, "status") // want `needs patch on nodes/status,`
	_, logErr := r.clientset.CoreV1().Pods(req.Namespace).GetLogs(req.Name, nil).DoRaw(ctx)                                      // want `needs get on pods/log,`
	return ctrl.Result{}, errors.Join(
		getErr, patchErr, logErr,
		r.Get(ctx, req.NamespacedName, &corev1.Pod{}),
		r.Get(ctx, req.NamespacedName, &corev1.ConfigMap{}), // want `needs list and watch on configmaps,`
		r.Get(ctx, req.NamespacedName, &corev1.Service{}),
		r.Get(ctx, req.NamespacedName, &corev1.Secret{}), // want `needs get on secrets, .* Get is forbidden`
		r.live.Get(ctx, req.NamespacedName, &corev1.Endpoints{}),
		r.live.List(ctx, &corev1.PersistentVolumeList{}),
		r.live.Get(ctx, req.NamespacedName, &corev1.ServiceAccount{}), // want `needs get on serviceaccounts,`
		// A flag picks cached or live, so either set of verbs will do.
		r.Get(ctx, req.NamespacedName, &corev1.LimitRange{}),
		r.Get(ctx, req.NamespacedName, &corev1.ResourceQuota{}),
	)
}
