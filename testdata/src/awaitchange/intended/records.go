package intended

import (
	"context"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

// OnNode looks for the Node that a Pod was bound to.
type OnNode struct{ base }

func (r *OnNode) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OnNode) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pod corev1.Pod
	if err := r.Get(ctx, referred(widget), &pod); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, client.ObjectKey{Name: pod.Spec.NodeName}, &corev1.Node{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `awaitchange/implied: waits while the Node is missing`
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// NotRestarted has nothing to do again for a Pod that is older than its last work.
type NotRestarted struct{ base }

func (r *NotRestarted) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *NotRestarted) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pod corev1.Pod
	if err := r.Get(ctx, referred(widget), &pod); err != nil {
		return ctrl.Result{}, err
	}
	if pod.Status.StartTime.Before(&widget.Status.Time) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// Newer asks the same the other way round.
type Newer struct{ base }

func (r *Newer) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Newer) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pod corev1.Pod
	if err := r.Get(ctx, referred(widget), &pod); err != nil {
		return ctrl.Result{}, err
	}
	if !pod.Status.StartTime.After(widget.Status.Time.Time) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}

// ReadsDetails tests what an error is about, and not the Secret that went into the call.
type ReadsDetails struct{ base }

func (r *ReadsDetails) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ReadsDetails) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, referred(widget), &secret); err != nil {
		return ctrl.Result{}, err
	}
	id, err := strconv.Unquote(string(secret.Data["id"]))
	if apierrors.IsNotFound(err) {
		if status, ok := err.(*apierrors.StatusError); ok && isOfGadget(status.Status().Details.Kind) {
			return ctrl.Result{}, nil
		}
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, id, 1)
}

func isOfGadget(kind string) bool { return kind == "Gadget" }

// Tidies deletes something on its way, which it finds only once.
type Tidies struct{ base }

func (r *Tidies) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.ConfigMap{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Tidies) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	old := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: "old"}}
	if err := r.Delete(ctx, old); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	if time.Since(widget.CreationTimestamp.Time) < widget.Spec.TTL.Duration {
		return ctrl.Result{}, nil // want `awaitchange/deadline`
	}
	return ctrl.Result{}, r.resize(ctx, widget)
}
