// Package applied makes its children from apply configurations.
package applied

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	batchv1ac "k8s.io/client-go/applyconfigurations/batch/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	metav1ac "k8s.io/client-go/applyconfigurations/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

var mine = labels.SelectorFromSet(labels.Set{"app": "widget"})

type Reconciler struct {
	client.Client
	clientset kubernetes.Interface
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	owner := metav1ac.OwnerReference().WithName(w.Name).WithUID(w.UID).WithController(true)
	config := corev1ac.ConfigMap(w.Name, w.Namespace).WithOwnerReferences(owner) // want `creates a ConfigMap without the label app`
	config.WithData(map[string]string{"app": "widget"}).WithLabels(map[string]string{"tier": "gold"})
	_ = r.Apply(ctx, config, client.FieldOwner("widget"))

	secret := corev1ac.Secret(w.Name, w.Namespace).WithOwnerReferences(owner).WithLabels(map[string]string{"app": "gadget"}) // want `creates a Secret with the label app set to "gadget"`
	_, _ = r.clientset.CoreV1().Secrets(w.Namespace).Apply(ctx, secret, metav1.ApplyOptions{})

	// Labels add up, and can be set directly or come from elsewhere.
	service := corev1ac.Service(w.Name, w.Namespace).WithOwnerReferences(owner).WithLabels(map[string]string{"app": "widget"})
	_ = r.Apply(ctx, service.WithLabels(map[string]string{"tier": "gold"}))
	direct := corev1ac.Service("direct", w.Namespace).WithOwnerReferences(owner)
	direct.Labels = map[string]string{"app": "widget"}
	_ = r.Apply(ctx, direct)
	_ = r.Apply(ctx, corev1ac.Service("copied", w.Namespace).WithOwnerReferences(owner).WithLabels(w.Labels))

	// A Job may get them from its template.
	template := corev1ac.PodTemplateSpec().WithLabels(map[string]string{"app": "widget"})
	_ = r.Apply(ctx, batchv1ac.Job(w.Name, w.Namespace).WithOwnerReferences(owner).WithSpec(batchv1ac.JobSpec().WithTemplate(template)))

	// This adds a field to one that exists.
	_ = r.Apply(ctx, corev1ac.ConfigMap("settings", w.Namespace).WithData(map[string]string{"mode": "fast"}))
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &corev1.ConfigMap{})
}

func Run(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
		&corev1.ConfigMap{}: {Label: mine},
		&corev1.Secret{}:    {Label: mine},
		&corev1.Service{}:   {Label: mine},
		&batchv1.Job{}:      {Label: mine},
	}}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.ConfigMap{}).Owns(&corev1.Secret{}).Owns(&corev1.Service{}).Owns(&batchv1.Job{}).
		Named("widget").Complete(&Reconciler{Client: mgr.GetClient()})
}
