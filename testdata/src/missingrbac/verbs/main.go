// Each call needs its own verb.
package main

import (
	"context"
	"errors"
	"log"

	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	appsconfig "k8s.io/client-go/applyconfigurations/apps/v1"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
	zoov1 "example.com/fixtures/src/missingrbac/apis/v1"
)

// +kubebuilder:rbac:groups=example.com,resources=widgets,verbs=list;watch;update
// +kubebuilder:rbac:groups=zoo.example.com,resources=mice;pens,verbs=create
// +kubebuilder:rbac:groups="",resources=pods;configmaps;secrets;services;nodes;serviceaccounts,verbs=list;watch;delete
// +kubebuilder:rbac:groups=apps,resources=deployments;daemonsets,verbs=create
// +kubebuilder:rbac:groups=apps,resources=jobs,verbs=create
// +kubebuilder:rbac:groups="",resources=events,verbs=create

type reconciler struct {
	client.Client
	recorder events.EventRecorder
	legacy   record.EventRecorder
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	r := &reconciler{Client: mgr.GetClient()}
	r.recorder = mgr.GetEventRecorder("widgets")  // want `needs create and patch on events.events.k8s.io, .* recorded events are lost`
	r.legacy = mgr.GetEventRecorderFor("widgets") // want `needs patch on events,`
	log.Fatal(ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r))
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, job, keep := &api.Widget{}, &batchv1.Job{}, func() error { return nil }
	r.recorder.Eventf(widget, nil, corev1.EventTypeNormal, "Seen", "Look", "seen")
	r.legacy.Event(widget, corev1.EventTypeNormal, "Seen", "seen")
	_, updateErr := ctrl.CreateOrUpdate(ctx, r.Client, &corev1.ConfigMap{}, keep) // want `needs create and update on configmaps, .* CreateOrUpdate is forbidden`
	_, patchErr := controllerutil.CreateOrPatch(ctx, r, &corev1.Secret{}, keep)   // want `needs create and patch on secrets,`
	return ctrl.Result{}, errors.Join(
		updateErr, patchErr,
		r.Get(ctx, req.NamespacedName, widget),
		r.Update(ctx, widget),
		r.Patch(ctx, widget, client.Merge),                   // want `needs patch on widgets.example.com,`
		r.Status().Update(ctx, widget),                       // want `needs update on widgets.example.com/status,`
		ctrl.SetControllerReference(widget, job, r.Scheme()), // want `missingrbac/finalizers: needs update on widgets.example.com/finalizers,`
		r.Create(ctx, job),                                   // want `needs create on jobs.batch,`
		r.Delete(ctx, &corev1.Service{}),
		r.DeleteAllOf(ctx, &corev1.Service{}),                                      // want `needs deletecollection on services,`
		r.SubResource("eviction").Create(ctx, &corev1.Pod{}, &policyv1.Eviction{}), // want `needs create on pods/eviction,`
		r.Apply(ctx, appsconfig.Deployment("a", "b")),                              // want `needs patch on deployments.apps,`
		r.Create(ctx, &zoov1.Mouse{}),
		r.Create(ctx, &zoov1.Enclosure{}),
		r.Delete(ctx, &zoov1.Enclosure{}), // want `needs delete on pens.zoo.example.com,`
		r.Create(ctx, &authorizationv1.SelfSubjectAccessReview{}),
		r.Create(ctx, &unstructured.Unstructured{}),
	)
}

// Purge is exported, but nothing calls it.
func (r *reconciler) Purge(ctx context.Context) error { return r.Delete(ctx, &appsv1.DaemonSet{}) }
