// Package whole has a kind that keeps its status with the rest, whatever a stray write suggests.
package whole

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// +genclient
// +genclient:noStatus

type Sprocket struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Status api.Status
}

func (s *Sprocket) DeepCopyObject() runtime.Object { return new(*s) }

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var sprocket Sprocket
	if err := r.Get(ctx, req.NamespacedName, &sprocket); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if sprocket.Labels["paused"] != "" {
		return ctrl.Result{}, r.Status().Update(ctx, &sprocket) // want `loststatus/absent`
	}
	sprocket.Status.Ready = true
	return ctrl.Result{}, r.Update(ctx, &sprocket)
}
