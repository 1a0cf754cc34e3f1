// Package current waits for a status that is up to date with its object's generation.
package current

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func isReady(gadget *api.Gadget) bool {
	ready := meta.FindStatusCondition(gadget.Status.Conditions, "Ready")
	return ready != nil && ready.ObservedGeneration == gadget.Generation && ready.Status == metav1.ConditionTrue
}

type ByCondition struct{ client.Client }

func (r *ByCondition) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByCondition) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if !isReady(&gadget) {
		return ctrl.Result{}, nil // want `on the Gadget's Status.Conditions`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

type ByRollout struct{ client.Client }

func (r *ByRollout) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByRollout) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var deployment appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &deployment); err != nil {
		return ctrl.Result{}, err
	}
	if deployment.Status.ObservedGeneration < deployment.Generation {
		return ctrl.Result{}, nil // want `on the Deployment's Status.ObservedGeneration`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

// Twins serves two kinds with one pass, and waits for its own status whichever it has.
type Twins struct{ client.Client }

func (r *Twins) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Twins) statusOf(ctx context.Context, key client.ObjectKey) (*api.Status, error) {
	if key.Namespace != "" {
		widget := new(api.Widget)
		return &widget.Status, r.Get(ctx, key, widget)
	}
	gadget := new(api.Gadget)
	return &gadget.Status, r.Get(ctx, key, gadget)
}

func (r *Twins) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	status, err := r.statusOf(ctx, req.NamespacedName)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !status.Ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}
