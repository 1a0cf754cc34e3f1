// An object is followed through helpers, lists and interfaces.
package main

import (
	"context"
	"errors"
	"log"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// +kubebuilder:rbac:groups="";apps;batch;policy,resources=*,verbs=get;list;watch
// +kubebuilder:rbac:groups="",resources=secrets;configmaps,verbs=create

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		c := mgr.GetClient()
		return errors.Join(
			ensure(ctx, c, labelled(&corev1.Secret{}), true),
			ensure(ctx, c, &corev1.Service{}, false), // want `needs delete on services,`
			restart(ctx, c, &corev1.ConfigMap{}),
			restart(ctx, c, &batchv1.Job{}), // want `needs deletecollection on jobs.batch,`
			sweep(ctx, c),
			converge(ctx, c, &corev1.ConfigMap{}),
			c.Patch(ctx, blank(&corev1.Namespace{}), client.Merge), // want `needs patch on namespaces,`
			build(ctx, c, []builder{budget{}}),
			(&holder{&corev1.Pod{}}).save(ctx, c), // want `needs update on pods,`
			(&holder{&corev1.Node{}}).load(ctx, c),
			fetch[appsv1.DaemonSet](ctx, c), // want `needs patch on daemonsets.apps,`
		)
	})))
}

func labelled(object client.Object) client.Object {
	object.SetLabels(map[string]string{"app": "fixture"})
	return object
}

func ensure(ctx context.Context, c client.Client, object client.Object, isWanted bool) error {
	if !isWanted {
		return c.Delete(ctx, object)
	}
	return c.Create(ctx, object)
}

func restart(ctx context.Context, c client.Client, object client.Object) error {
	switch object.(type) {
	case *batchv1.Job, *batchv1.CronJob:
		return c.DeleteAllOf(ctx, object)
	}
	return nil
}

func blank(like client.Object) (empty client.Object) {
	switch like.(type) {
	case *corev1.Endpoints:
		empty = &corev1.Endpoints{}
	case *corev1.Namespace:
		empty = &corev1.Namespace{}
	}
	return empty
}

func converge(ctx context.Context, c client.Client, desired client.Object) error {
	if isRetired(desired) {
		return c.Delete(ctx, desired)
	}
	return c.Create(ctx, desired)
}

func isRetired(object client.Object) bool { return object.GetAnnotations()["retired"] != "" }

func sweep(ctx context.Context, c client.Client) (err error) {
	for _, object := range []client.Object{labelled(&appsv1.Deployment{}), &appsv1.StatefulSet{}} {
		err = errors.Join(err, c.Delete(ctx, object)) // want `needs delete on deployments.apps,` `needs delete on statefulsets.apps,`
	}
	return err
}

type builder interface{ Build() client.Object }

type budget struct{}

func (budget) Build() client.Object { return &policyv1.PodDisruptionBudget{} }

func build(ctx context.Context, c client.Client, builders []builder) (err error) {
	for _, b := range builders {
		err = errors.Join(err, c.Create(ctx, b.Build())) // want `needs create on poddisruptionbudgets.policy,`
	}
	return err
}

type holder struct{ object client.Object }

func (h *holder) save(ctx context.Context, c client.Client) error { return c.Update(ctx, h.object) }

func (h *holder) load(ctx context.Context, c client.Client) error {
	return c.Get(ctx, client.ObjectKeyFromObject(h.object), h.object)
}

func fetch[T any, P interface {
	*T
	client.Object
}](ctx context.Context, c client.Client) error {
	return c.Patch(ctx, P(new(T)), client.Merge)
}
