// Package children writes the time to a child, behind a test of that child.
package children

import (
	"context"
	"errors"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

// Owned gets through its test in every pass that succeeds.
type Owned struct{ base }

func (r *Owned) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.ConfigMap{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Owned) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var config corev1.ConfigMap
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &config); err != nil {
		return ctrl.Result{}, err
	}
	if !metav1.IsControlledBy(&config, widget) {
		return ctrl.Result{}, errors.New("the ConfigMap belongs to something else")
	}
	config.Data["synced"] = time.Now().Format(time.RFC3339Nano) // want `hotloop/timestamp: .*ConfigMap`
	return ctrl.Result{}, r.Update(ctx, &config)
}

type Labelled struct{ base }

func (r *Labelled) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Labelled) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.touch(ctx, &gadget, widget.Name)
}

func (r *Labelled) touch(ctx context.Context, gadget *api.Gadget, owner string) error {
	if gadget.Labels["owner"] == owner {
		gadget.Status.Time = metav1.Now() // want `hotloop/timestamp: .*Gadget's Status.Time`
		return r.Status().Update(ctx, gadget)
	}
	return fmt.Errorf("%s is not a part of %s", gadget.Name, owner)
}

// Restarts stamps once for each new setting, which the next pass finds in place.
type Restarts struct{ base }

func (r *Restarts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&appsv1.Deployment{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Restarts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var deployment appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &deployment); err != nil {
		return ctrl.Result{}, err
	}
	if deployment.Spec.Template.Spec.ServiceAccountName != widget.Spec.Ref {
		deployment.Spec.Template.Annotations["restartedAt"] = time.Now().Format(time.RFC3339)
	}
	deployment.Spec.Template.Spec.ServiceAccountName = widget.Spec.Ref
	return ctrl.Result{}, r.Update(ctx, &deployment)
}
