// A client is followed through a decorator and through a context, but not through a wrapper that changes the request.
package main

import (
	"context"
	"errors"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups="",resources=pods;secrets;services,verbs=patch

type logged struct{ client.Client }

func (l logged) Create(ctx context.Context, object client.Object, options ...client.CreateOption) error {
	log.Print(object.GetName())
	return l.Client.Create(ctx, object, options...)
}

type patching struct{ client.Client }

func (p patching) Update(ctx context.Context, object client.Object, _ ...client.UpdateOption) error {
	return p.Patch(ctx, object, client.Merge)
}

type clientKey struct{}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.WithValue(context.Background(), clientKey{}, mgr.GetClient())
	log.Fatal(write(ctx, logged{mgr.GetClient()}, patching{mgr.GetClient()}))
}

func write(ctx context.Context, decorated, changed client.Client) error {
	return errors.Join(
		decorated.Create(ctx, &corev1.Pod{}), // want `needs create on pods,`
		changed.Update(ctx, &corev1.Secret{}),
		ctx.Value(clientKey{}).(client.Client).Delete(ctx, &corev1.Service{}), // want `needs delete on services,`
	)
}
