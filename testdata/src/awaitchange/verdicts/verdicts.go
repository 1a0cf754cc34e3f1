// Package verdicts holds waits that a helper reports as a text or a condition, and waits for a count of objects.
package verdicts

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type AsText struct{ client.Client }

func (r *AsText) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AsText) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	why, err := r.blocker(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if why != "" {
		widget.Status.Message = why
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `awaitchange/object`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

func (r *AsText) blocker(ctx context.Context, w *api.Widget) (string, error) {
	if err := r.Get(ctx, client.ObjectKey{Name: w.Spec.Ref}, &corev1.Secret{}); apierrors.IsNotFound(err) {
		return "secret " + w.Spec.Ref + " is missing", nil
	} else if err != nil {
		return "", err
	}
	return "", nil
}

type AsCondition struct{ client.Client }

func (r *AsCondition) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *AsCondition) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	c, err := r.judge(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	meta.SetStatusCondition(&widget.Status.Conditions, c)
	if c.Status != metav1.ConditionTrue {
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `awaitchange/object`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

func (r *AsCondition) judge(ctx context.Context, w *api.Widget) (metav1.Condition, error) {
	if err := r.Get(ctx, client.ObjectKey{Name: w.Spec.Ref}, &corev1.Secret{}); apierrors.IsNotFound(err) {
		return metav1.Condition{Type: "Resolved", Status: metav1.ConditionFalse}, nil
	} else if err != nil {
		return metav1.Condition{}, err
	}
	return metav1.Condition{Type: "Resolved", Status: metav1.ConditionTrue}, nil
}

type ForCount struct{ client.Client }

func (r *ForCount) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ForCount) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.MatchingLabels{"a": widget.Name}); err != nil {
		return ctrl.Result{}, err
	}
	if len(pods.Items) != int(widget.Spec.Replicas) {
		return ctrl.Result{}, nil // want `awaitchange/empty`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}

type ForNone struct{ client.Client }

func (r *ForNone) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ForNone) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.MatchingLabels{"a": widget.Name}); err != nil {
		return ctrl.Result{}, err
	}
	if len(pods.Items) > 0 {
		return ctrl.Result{}, nil // want `awaitchange/empty`
	}
	return ctrl.Result{}, r.Delete(ctx, &corev1.PersistentVolumeClaim{})
}
