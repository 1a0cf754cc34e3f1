package reconcilers

import (
	"context"

	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
)

type SubReconciler[T client.Object] interface{}

type Sequence[T client.Object] []SubReconciler[T]

type ResourceReconciler[T client.Object] struct {
	Name       string
	Reconciler SubReconciler[T]
}

type SyncReconciler[T client.Object] struct {
	Setup          func(context.Context, ctrl.Manager, *builder.Builder) error
	Sync, Finalize func(context.Context, T) error
	SyncWithResult func(context.Context, T) (ctrl.Result, error)
}

type ChildReconciler[T, Child client.Object, List client.ObjectList] struct {
	SkipOwnerReference bool
	DesiredChild       func(context.Context, T) (Child, error)
}

type Config struct{ client.Client }

func (Config) TrackAndGet(context.Context, types.NamespacedName, client.Object, ...client.GetOption) error {
	return nil
}

func EnqueueTracked(context.Context) handler.EventHandler { return nil }
