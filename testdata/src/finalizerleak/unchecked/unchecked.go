// Package unchecked asks whether the object is still in use before it lets it go.
package unchecked

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
	kube kubernetes.Interface
}

func (r *base) release(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type Lists struct{ base }

func (r *Lists) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Lists) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	users, err := r.kube.CoreV1().Pods(widget.Namespace).List(ctx, metav1.ListOptions{}) // want `finalizerleak/unchecked: the finalizer is removed although the List of Pods failed`
	if err == nil && len(users.Items) > 0 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return r.release(ctx, widget)
}

func (r *base) isMounted(ctx context.Context, widget *api.Widget) bool {
	for _, owner := range widget.Status.Conditions {
		pod, err := r.kube.CoreV1().Pods(widget.Namespace).Get(ctx, owner.Message, metav1.GetOptions{}) // want `finalizerleak/unchecked`
		if err != nil {
			continue
		}
		if pod.Status.Phase == corev1.PodRunning {
			return true
		}
	}
	return false
}

type Searches struct{ base }

func (r *Searches) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Searches) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if r.isMounted(ctx, widget) {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return r.release(ctx, widget)
}

type Holds struct{ base }

func (r *Holds) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Holds) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	users, err := r.kube.CoreV1().Pods(widget.Namespace).List(ctx, metav1.ListOptions{})
	if err != nil || len(users.Items) > 0 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return r.release(ctx, widget)
}
