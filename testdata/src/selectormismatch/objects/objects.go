// Package objects builds labels in many ways, all under the selector app=widgets.
package objects

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

var mine = labels.SelectorFromSet(labels.Set{"app": "widgets"})

type reconciler struct{ client.Client }

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, build := range []func(*api.Widget) client.Object{
		bare, otherValue, copied, templateOnly, jobWithOwnLabels,
		merged, setLater, sometimes, inherited, computedKey, computedValue, jobTemplate,
	} {
		object := build(widget)
		if err := ctrl.SetControllerReference(widget, object, r.Scheme()); err != nil {
			return ctrl.Result{}, err
		}
		if err := r.Create(ctx, object); err != nil {
			return ctrl.Result{}, err
		}
	}
	mutated := &corev1.ConfigMap{}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, mutated, func() error {
		mutated.Labels = common()
		return ctrl.SetControllerReference(widget, mutated, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	// CreateOrUpdate looks for the object in the cache, whether or not its kind is watched.
	account := &corev1.ServiceAccount{} // want `creates a ServiceAccount without the label app`
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, account, func() error { return nil }); err != nil {
		return ctrl.Result{}, err
	}
	// Nothing watches or reads Events.
	return ctrl.Result{}, r.Create(ctx, &corev1.Event{})
}

func common() map[string]string { return map[string]string{"app": "widgets"} }

func meta(set map[string]string) metav1.ObjectMeta { return metav1.ObjectMeta{Labels: set} }

func bare(*api.Widget) client.Object {
	return &corev1.ConfigMap{} // want `creates a ConfigMap without the label app`
}

func otherValue(*api.Widget) client.Object {
	return &corev1.ConfigMap{ObjectMeta: meta(map[string]string{"app": "widget"})} // want `with the label app set to "widget", .* by app=widgets`
}

func copied(widget *api.Widget) client.Object {
	set := map[string]string{}
	for key, value := range map[string]string{"widget": widget.Name, "tier": "web"} {
		set[key] = value
	}
	return &corev1.ConfigMap{ObjectMeta: meta(set)} // want `without the label app`
}

func templateOnly(*api.Widget) client.Object {
	return &appsv1.Deployment{Spec: appsv1.DeploymentSpec{Template: corev1.PodTemplateSpec{ObjectMeta: meta(common())}}} // want `creates a Deployment without`
}

func jobWithOwnLabels(widget *api.Widget) client.Object {
	return &batchv1.Job{ // want `creates a Job without`
		ObjectMeta: meta(map[string]string{"widget": widget.Name}),
		Spec:       batchv1.JobSpec{Template: corev1.PodTemplateSpec{ObjectMeta: meta(common())}},
	}
}

func jobTemplate(*api.Widget) client.Object {
	return &batchv1.Job{Spec: batchv1.JobSpec{Template: corev1.PodTemplateSpec{ObjectMeta: meta(common())}}}
}

func merged(widget *api.Widget) client.Object {
	set := map[string]string{"widget": widget.Name}
	maps.Copy(set, common())
	return &corev1.ConfigMap{ObjectMeta: meta(set)}
}

func setLater(*api.Widget) client.Object {
	object := &corev1.ConfigMap{}
	metav1.SetMetaDataLabel(&object.ObjectMeta, "app", "widgets")
	return object
}

func sometimes(widget *api.Widget) client.Object {
	object := &corev1.ConfigMap{}
	if !widget.Spec.Paused {
		object.SetLabels(common())
	}
	return object
}

func inherited(widget *api.Widget) client.Object {
	return &corev1.ConfigMap{ObjectMeta: meta(widget.Labels)}
}

func computedKey(widget *api.Widget) client.Object {
	return &corev1.ConfigMap{ObjectMeta: meta(map[string]string{widget.Spec.Ref: "widgets"})}
}

func computedValue(widget *api.Widget) client.Object {
	return &corev1.ConfigMap{ObjectMeta: meta(map[string]string{"app": widget.Spec.Ref})}
}

func Run(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{Cache: cache.Options{DefaultLabelSelector: mine}})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Owns(&corev1.ConfigMap{}).Owns(&appsv1.Deployment{}).Owns(&batchv1.Job{}).
		Complete(&reconciler{mgr.GetClient()})
}
